extends "../beehave/nodes/leaves/action.gd"


func _enter_tree() -> void:
	await get_tree().process_frame
	print("entered")


func before_run(_actor: Node, _board: Blackboard) -> void:
	await get_tree().process_frame
	print("started")
