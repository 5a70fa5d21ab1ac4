extends "res://addons/beehave/nodes/leaves/condition.gd"


func tick(_actor: Node, board: Blackboard) -> int:
	return SUCCESS if board.get_value("alarm", false) else FAILURE
