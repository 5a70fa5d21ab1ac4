extends Node

const _RUNNING := 2

var status := -1
var blackboard := Blackboard.new()

@onready var actor := get_parent()


func _ready() -> void:
	add_child(blackboard, false, INTERNAL_MODE_BACK)


func _physics_process(_delta: float) -> void:
	tick()


func tick() -> void:
	blackboard.set_value("can_send_message", false)
	var first := get_child(0)
	if status != _RUNNING:
		first.before_run(actor, blackboard)
	status = first.tick(actor, blackboard)
	if status != _RUNNING:
		first.after_run(actor, blackboard)
