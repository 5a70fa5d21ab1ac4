extends SceneTree
## Ticks a project's agents and their hand-written twins in turns, and prints the best round of each as JSON.

const Actor := preload("actor.gd")
const HandWritten := preload("hand_written.gd")

const ROUNDS := 60
const TICKS := 3


func _initialize() -> void:
	await process_frame
	var file := OS.get_cmdline_user_args()[0]
	var project: Dictionary = JSON.parse_string(FileAccess.get_file_as_string(file))
	var builder := HandWritten.new()
	var agents: Array[TickwoodAgent] = []
	var twins: Array[Actor] = []
	var trees: Array[HandWritten.Behaviour] = []
	for place in OS.get_cmdline_user_args()[1].to_int():
		var agent := TickwoodAgent.new()
		agent.file = file
		agent.tick_mode = TickwoodAgent.TickMode.MANUAL
		_add_actor(place).add_child(agent)
		agents.append(agent)
		twins.append(_add_actor(place))
		trees.append(builder.build(project["trees"][0]["root"]))
		twins[-1].add_child(trees[-1])
	var blackboard := agents[0].blackboard.duplicate()
	var best := {"addOn": INF, "handWritten": INF, "isEqual": true}
	for _round in ROUNDS:
		var sums := [0, 0]
		var began := Time.get_ticks_usec()
		for _tick in TICKS:
			for at in agents.size():
				sums[0] += agents[at].tick(0.02)
		var between := Time.get_ticks_usec()
		for _tick in TICKS:
			for at in trees.size():
				sums[1] += trees[at].tick(twins[at], blackboard)
		best["handWritten"] = minf(best["handWritten"], float(Time.get_ticks_usec() - between) / TICKS)
		best["addOn"] = minf(best["addOn"], float(between - began) / TICKS)
		best["isEqual"] = best["isEqual"] and sums[0] == sums[1]
	for at in agents.size():
		best["isEqual"] = best["isEqual"] and agents[at].get_parent().calls == twins[at].calls
	print(JSON.stringify(best))
	quit()


func _add_actor(luck: int) -> Actor:
	var actor := Actor.new()
	actor.luck = luck
	root.add_child(actor)
	return actor
