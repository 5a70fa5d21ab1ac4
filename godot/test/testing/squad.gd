extends "cases.gd"
## Runs the Squad demo for some frames, with the player at a place, who may shoot as it begins.

const GUARDS := ["Patroller", "Sentry", "Captain"]


func _answer(case: Variant) -> Variant:
	var squad: Node = load("res://demo/squad.tscn").instantiate()
	var player := squad.get_node("Player")
	var guards := GUARDS.map(squad.get_node)
	var agents := guards.map(func(guard: Node) -> Node: return guard.get_node("TickwoodAgent"))
	for agent: TickwoodAgent in agents:
		agent.live_link = false
	player.position = Vector2(case["x"], case["y"])
	root.add_child(squad)
	if case["shoots"]:
		player.shot.emit(0.0)
		player.position = Vector2(20, 380)
	for _frame in int(case["frames"]):
		await physics_frame
	var answer := {
		"alerts": agents.map(func(agent: TickwoodAgent) -> String: return agent.blackboard["alert"]),
		"spots": agents.map(func(agent: TickwoodAgent) -> Variant: return agent.blackboard.get("Search › spot")),
		"places": guards.map(func(guard: Node2D) -> Vector2: return guard.position),
		"playerHealth": player.health,
	}
	squad.free()
	return TickwoodJson.as_data(answer)
