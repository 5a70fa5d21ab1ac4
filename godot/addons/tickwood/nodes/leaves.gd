extends RefCounted
## The nodes without children, that wait, log or give a fixed result.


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
