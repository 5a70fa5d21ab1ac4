extends "composite.gd"


func tick(actor: Node, board: Blackboard) -> int:
	return _tick_while(SUCCESS, actor, board)
