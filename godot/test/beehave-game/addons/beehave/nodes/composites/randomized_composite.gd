extends "composite.gd"

@export var random_seed := 0:
	set(value):
		random_seed = value
		seed(value)


func _connect_children_changing_signals() -> void:
	print("connected")
