extends "../beehave/nodes/leaves/action.gd"

static var _made := 0

@export var speed := 1.0
@export var title: String:
	get:
		return title + "!"

var number: int
var timer := Timer.new()
var is_on := true:
	get:
		return is_on
var health := 10:
	get:
		return health
	set(value):
		health = value
		_parent.name = str(value)

@onready var _parent := get_parent()


func _init() -> void:
	_made += 1
	add_child(timer)
	number = randi()
	ready.connect(_greet)


func tick(_actor: Node, _board: Blackboard) -> int:
	print([_made, number, speed, title, is_on, health, timer.is_inside_tree(), Performance.get_monitor(Performance.OBJECT_ORPHAN_NODE_COUNT)])
	return SUCCESS


func _greet() -> void:
	print("ready")
