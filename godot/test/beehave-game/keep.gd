extends Node
## A guard's Count passes on its key "order" as a call of one of these.


func hire(_count: Node) -> void:
	var guard: Node = load("res://guard.tscn").instantiate()
	guard.name = "Recruit"
	add_child(guard)


func hire_twin(_count: Node) -> void:
	var guard: Node = load("res://guard.tscn").instantiate()
	guard.name = "Ann"
	add_child(guard)


func dismiss(_count: Node) -> void:
	$Recruit.queue_free()


func shrink(count: Node) -> void:
	count.get_parent().get_node("Patrol").queue_free()


func grow(count: Node) -> void:
	count.add_sibling(load("res://is_alarmed.gd").new())
