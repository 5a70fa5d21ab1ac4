extends "res://addons/beehave/nodes/composites/composite.gd"


func tick(actor: Node, board: Blackboard, result: int = SUCCESS) -> int:
	return _tick_while(result, actor, board)
