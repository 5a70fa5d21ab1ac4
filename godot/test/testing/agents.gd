extends "cases.gd"
## Gives an actor an agent, as a game would. If the tree loads, the actor's `play(agent)` gives the answer.


func _answer(case: Variant) -> Variant:
	var actor := add_actor(case["code"])
	var agent := TickwoodAgent.new()
	agent.name = "Agent"
	agent.file = case["file"]
	agent.tick_mode = TickwoodAgent.TickMode.MANUAL
	actor.add_child(agent)
	var answer: Variant = agent.load_error
	if agent.load_error == "":
		answer = await actor.call("play", agent) if actor.has_method("play") else agent.tick()
	actor.free()
	return answer
