extends "res://addons/beehave/nodes/leaves/action.gd"
## It has a start and an end of its own, which the autoload must pass on too.


func before_run(_actor: Node, _board: Blackboard) -> void:
	pass


func after_run(_actor: Node, _board: Blackboard) -> void:
	pass
