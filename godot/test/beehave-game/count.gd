extends "res://addons/beehave/nodes/leaves/action.gd"
## It has what a change of script could disturb.

@export var step := 1

var _helper := Node.new()
var _title: String:
	get:
		return _named.name

@onready var _named := get_parent()


func _init() -> void:
	add_child(_helper)


func tick(actor: Node, board: Blackboard) -> int:
	board.set_value("count", board.get_value("count", 0) + step)
	board.set_value("facts", [_title, get_child_count(), _helper.is_inside_tree()])
	if board.get_value("order") != null:
		actor.get_parent().call_deferred(board.get_value("order"), self)
		board.set_value("order", null)
	return SUCCESS
