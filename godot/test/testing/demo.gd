extends "cases.gd"
## Runs the demo for some frames, with the player at a place and the guard hurt by so much.


func _answer(case: Variant) -> Variant:
	var arena: Node = load("res://demo/arena.tscn").instantiate()
	var guard := arena.get_node("Guard")
	var player := arena.get_node("Player")
	var agent: TickwoodAgent = guard.get_node("TickwoodAgent")
	agent.live_link = false
	player.position = Vector2(case["x"], case["y"])
	root.add_child(arena)
	player.shot.emit(case["damage"])
	for _frame in int(case["frames"]):
		await physics_frame
	var answer := {
		"guard": TickwoodJson.as_data(guard.position),
		"distance": guard.position.distance_to(player.position),
		"guardHealth": agent.blackboard["health"],
		"playerHealth": player.health,
	}
	arena.free()
	return answer
