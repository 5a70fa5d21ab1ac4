extends "randomized_composite.gd"


func _ready() -> void:
	_connect_children_changing_signals()
	if random_seed == 0:
		randomize()


func tick(actor: Node, board: Blackboard) -> int:
	return _tick_while(SUCCESS, actor, board)
