extends "../beehave_node.gd"

var _busy: Node


func interrupt(actor: Node, board: Blackboard) -> void:
	if _busy != null:
		_busy.interrupt(actor, board)
	_busy = null


## Ticks the children from the first, for as long as they give that result.
func _tick_while(result: int, actor: Node, board: Blackboard) -> int:
	for child in get_children():
		if child != _busy:
			child.before_run(actor, board)
		var given: int = child.tick(actor, board)
		if given != RUNNING:
			child.after_run(actor, board)
			_busy = null if _busy == child else _busy
		if given != result:
			if child != _busy:
				interrupt(actor, board)
			_busy = child if given == RUNNING else null
			return given
	return result
