extends "../beehave/nodes/leaves/action.gd"


func _init() -> void:
	_greet()


func _greet() -> void:
	await ready
	print("ready")
