extends "cases.gd"
## Plays a project with stubs. A step is a dt to tick by, a project to swap to, or null to halt.

const HotSwap := preload("res://addons/tickwood/engine/hot_swap.gd")
const StubActor := preload("stub_actor.gd")

const TASK := """
func task_{snake}(task): return play("{name}", task)
func _on_{snake}_halted(task): record("!", "{name}", task)
"""


func _answer(case: Variant) -> Variant:
	var code := 'extends "res://test/testing/stub_actor.gd"\n'
	for task: String in case["tasks"]:
		code += TASK.format({"name": task, "snake": TickwoodMethods.snake_case(task)})
	var actor: StubActor = add_actor(code)
	actor.results = case["results"]
	var run := TickwoodRun.new()
	run.start(_compile(case["project"], actor), actor, int(case["seed"]))
	run.reporter = TickwoodReporter.new()
	run.reporter.survey(run.blackboard)
	var steps := []
	for step: Variant in case["steps"]:
		if step is float:
			run.tick(step)
		elif step is String:
			HotSwap.swap(run, _compile(step, actor))
		else:
			run.halt()
		steps.append({"events": run.reporter.take_events(), "told": actor.told})
		actor.told = []
	actor.free()
	return steps


func _compile(project: String, actor: Node) -> TickwoodProgram:
	var program := TickwoodProgram.from_text(project)
	assert(program.problems_for(actor).is_empty(), "\n".join(program.problems_for(actor)))
	return program
