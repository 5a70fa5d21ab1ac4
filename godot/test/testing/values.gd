extends "cases.gd"
## Copies values as the live link does before it sends them.


func _answer(case: Variant) -> Variant:
	return TickwoodJson.as_data(case)
