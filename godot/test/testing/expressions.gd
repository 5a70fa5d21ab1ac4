extends "cases.gd"
## Evaluates expressions over a blackboard.


func _answer(case: Variant) -> Variant:
	return case["sources"].map(_outcome.bind(case["blackboard"]))


func _outcome(source: String, blackboard: Dictionary) -> Variant:
	var expression := TickwoodExpression.new(source)
	if expression.syntax_error != "":
		return "refused"
	var value: Variant = expression.evaluate(blackboard)
	return "fault" if value is TickwoodValues.Fault else {"value": value}
