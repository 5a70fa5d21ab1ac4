extends "res://addons/beehave/nodes/leaves/action.gd"


func tick(_actor: Node, _board: Blackboard) -> int:
	return RUNNING
