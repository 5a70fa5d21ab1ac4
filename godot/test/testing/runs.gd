extends "cases.gd"
## Plays a project with stubs, for a team of agents. A step is a dt to tick by, a project to swap to, null to halt,
## or an event. Each agent takes it in turn.

const HotSwap := preload("res://addons/tickwood/engine/hot_swap.gd")
const StubActor := preload("stub_actor.gd")

const TASK := """
func task_{snake}(task): return play("{name}", task)
func _on_{snake}_halted(task): record("!", "{name}", task)
"""


func _answer(case: Variant) -> Variant:
	var team := TickwoodTeam.new() if case["teamSize"] > 1 else null
	var runs: Array[TickwoodRun] = []
	for place in int(case["teamSize"]):
		var actor := add_stub_actor(case)
		runs.append(TickwoodRun.new())
		runs[place].start(_compile(case["project"], actor), actor, int(case["seed"]) + place)
		runs[place].join(team)
	var steps := []
	for step: Variant in case["steps"]:
		if step is Dictionary and step["toTeam"] and team != null:
			team.post(step["event"], step["value"], null)
		elif step is Dictionary:
			runs[0].send(step["event"], step["value"])
		else:
			for run in runs:
				steps.append(_take(run, step, case["isWatched"]))
	for run in runs:
		run.actor.free()
	return steps


func add_stub_actor(case: Dictionary) -> StubActor:
	var code := 'extends "res://test/testing/stub_actor.gd"\n'
	for task: String in case["tasks"]:
		code += TASK.format({"name": task, "snake": TickwoodMethods.snake_case(task)})
	var actor: StubActor = add_actor(code)
	actor.results = case["results"]
	return actor


func _take(run: TickwoodRun, step: Variant, is_watched: bool) -> Dictionary:
	var reporter := TickwoodReporter.new()
	reporter.survey(run.current_board())
	run.reporter = reporter if is_watched else null
	var actor: StubActor = run.actor
	actor.told = []
	if step is float:
		run.tick(step)
	elif step is String:
		HotSwap.swap(run, _compile(step, actor))
	else:
		run.halt()
	return {
		"events": reporter.take_events(),
		"told": TickwoodJson.as_data(actor.told),
		"blackboard": TickwoodJson.as_data(run.current_board()),
		"running": range(run.progress.size()).filter(run.is_running),
	}


func _compile(project: String, actor: Node) -> TickwoodProgram:
	var program := TickwoodProgram.from_text(project)
	assert(program.problems_for(actor).is_empty(), "\n".join(program.problems_for(actor)))
	return program
