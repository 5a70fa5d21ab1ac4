extends RefCounted
## The leaves that test and write the blackboard, and those that hear and send events.


## Check and wait until: succeeds if its expression holds, and gives `otherwise` if not.
class Test:
	extends TickwoodBehaviour
	var otherwise: Tickwood.Status

	func prepare() -> String:
		var error := compile(0)
		if otherwise == FAILED:
			kind = Kind.TEST
		return error

	func settle(run: TickwoodRun, value: Variant) -> Tickwood.Status:
		if value is TickwoodValues.Fault:
			return fault_in(run, 0, expressions[0].explain(value, run.board))
		return SUCCEEDED if TickwoodValues.is_truthy(value) else otherwise

	func _step(run: TickwoodRun) -> Tickwood.Status:
		if otherwise == RUNNING:
			begin(run)
		return settle(run, expressions[0].term.value(run.board, run))


class Assign:
	extends TickwoodBehaviour

	func prepare() -> String:
		return name_written_key(0) + compile(1)

	func _step(run: TickwoodRun) -> Tickwood.Status:
		var value: Variant = evaluate(run, 1)
		if value is TickwoodValues.Fault:
			return FAILED
		var refusal := run.assign(index, written_key, value, true)
		return SUCCEEDED if refusal == "" else fault_in(run, 1, refusal)


class On:
	extends TickwoodBehaviour

	func prepare() -> String:
		if args[0] == "":
			return "The event is empty."
		return name_written_key(1) if args.size() > 1 else ""

	func _step(run: TickwoodRun) -> Tickwood.Status:
		if not run.events.has(args[0]):
			return FAILED
		if args.size() == 1:
			return SUCCEEDED
		# An event's value comes from the game, whose writes are not checked.
		var refusal := run.assign(index, written_key, TickwoodValues.living(run.events[args[0]]), false)
		return SUCCEEDED if refusal == "" else fault_in(run, 1, refusal)


class Send:
	extends TickwoodBehaviour

	func prepare() -> String:
		if args[0] == "":
			return "The event is empty."
		return compile(1) if args.size() > 1 else ""

	func _step(run: TickwoodRun) -> Tickwood.Status:
		var value: Variant = evaluate(run, 1) if args.size() > 1 else null
		if value is TickwoodValues.Fault:
			return FAILED
		run.send_to_team(args[0], value)
		return SUCCEEDED
