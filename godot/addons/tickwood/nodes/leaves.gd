extends RefCounted
## The nodes without children, apart from those that read input.

const Fields := preload("../engine/fields.gd")


class Always:
	extends TickwoodBehaviour
	var result: Tickwood.Status

	func _step(run: TickwoodRun) -> Tickwood.Status:
		begin(run)
		return result


## Counts both seconds and ticks, so that an edit can change the unit of a wait that is running.
class Wait:
	extends TickwoodBehaviour

	func _step(run: TickwoodRun) -> Tickwood.Status:
		var starting := begin(run)
		var in_ticks := args[0] is int
		var elapsed := run_timer(run, starting)
		run.counts[index] = 0.0 if starting else run.counts[index] + 1
		if starting:
			announce_timer(run, number(run, 0), "ticks" if in_ticks else "seconds")
		var waited := run.counts[index] if in_ticks else elapsed
		return SUCCEEDED if has_elapsed(waited, number(run, 0)) else RUNNING


class WaitRandom:
	extends TickwoodBehaviour

	func _step(run: TickwoodRun) -> Tickwood.Status:
		var starting := begin(run)
		if starting:
			run.counts[index] = number(run, 0) + run.random() * (number(run, 1) - number(run, 0))
			announce_timer(run, run.counts[index])
		return SUCCEEDED if has_elapsed(run_timer(run, starting), run.counts[index]) else RUNNING


class Log:
	extends TickwoodBehaviour
	var level: String

	func prepare() -> String:
		if key_types.has(0):
			key_types[0] = ""
		return ""

	func _step(run: TickwoodRun) -> Tickwood.Status:
		var message: Variant = "DebugBreak" if args.is_empty() else argument(run, 0)
		var is_text := TickwoodValues.is_text(message)
		run.say(index, level, str(message) if is_text else TickwoodJson.of_value(message))
		return SUCCEEDED


## Check and set: evaluates its last argument. An error fails the node and is reported.
class Evaluate:
	extends TickwoodBehaviour
	var writes := false
	var _expression: TickwoodExpression

	func prepare() -> String:
		_expression = TickwoodExpression.new(args[-1])
		return "The key is empty." if writes and args[0] == "" else _expression.syntax_error

	func _step(run: TickwoodRun) -> Tickwood.Status:
		var value: Variant = _expression.evaluate(run.blackboard)
		var key: String = args[0]
		if writes and "." in key and not value is TickwoodValues.Fault:
			var path := Fields.path_of(key, run.blackboard)
			key = path[0]
			value = Fields.with_fields(run.read(key), path.slice(1), value)
		if value is TickwoodValues.Fault:
			return fault(run, 'In "%s": %s' % [args[-1], value.message])
		if writes:
			run.write(index, key, value)
		return SUCCEEDED if writes or TickwoodValues.is_truthy(value) else FAILED


## Calls a method of the actor.
class Task:
	extends TickwoodBehaviour

	func _step(run: TickwoodRun) -> Tickwood.Status:
		var method := run.methods.ticks[index]
		var values := _values(run)
		var misfit := "" if key_types.is_empty() else method.misfit(values)
		if misfit != "":
			halt(run, index)
			return fault(run, misfit)
		var result: Variant = _call(run, method, values, begin(run))
		if result is bool:
			return SUCCEEDED if result else FAILED
		if result is int and result >= RUNNING and result <= FAILED:
			return result
		var found := "nothing" if result == null else TickwoodValues.describe_type(result)
		return fault(run, "%s must return true, false or a Tickwood.Status, but returned %s." % [method.name, found])

	func _on_halt(run: TickwoodRun) -> void:
		if run.methods.halts[index] != null:
			_call(run, run.methods.halts[index], _values(run), false)

	func _values(run: TickwoodRun) -> Array:
		var values := args.duplicate()
		for position: int in key_types:
			values[position] = run.read(args[position])
		return values

	func _call(run: TickwoodRun, method: TickwoodMethod, values: Array, starting: bool) -> Variant:
		if not is_instance_valid(run.actor):
			return false
		run.node = index
		run.is_starting = starting
		run.args = values
		run.state = run.task_states.get(index)
		var result: Variant = method.invoke(run.actor, run)
		run.task_states[index] = run.state
		if run.reporter != null:
			run.reporter.notice_writes(index, run.blackboard)
		return result
