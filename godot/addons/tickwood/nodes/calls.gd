extends RefCounted
## The nodes that call the actor's methods and other trees.

const Composites := preload("composites.gd")


## A reference to a tree. Unless it has keys to start, it is a sequence of one.
class Subtree:
	extends Composites.InOrder

	func prepare() -> String:
		carry_on = SUCCEEDED
		kind = Kind.IN_ORDER if children.is_empty() or children[0].scope.own.is_empty() else Kind.OTHER
		return ""

	func _step(run: TickwoodRun) -> Tickwood.Status:
		if begin(run):
			run.start_scope(index, children[0].scope)
		return children[0].tick(run)


## Calls a method of the actor. It stays idle during its first call, which is how that knows it is starting.
class Task:
	extends TickwoodBehaviour

	func settle(run: TickwoodRun, result: Variant) -> Tickwood.Status:
		if result is bool:
			return SUCCEEDED if result else FAILED
		if result is int and result >= RUNNING and result <= FAILED:
			return result
		var found := "nothing" if result == null else TickwoodValues.describe_type(result)
		var method := run.methods.names[index]
		if is_instance_valid(result) and result.get_class() == "GDScriptFunctionState":
			return fault(run, "%s cannot await. Return Tickwood.Status.RUNNING until the work is done." % method)
		return fault(run, "%s must return true, false or a Tickwood.Status, but returned %s." % [method, found])

	func _step(run: TickwoodRun) -> Tickwood.Status:
		var method := run.methods.ticks[index]
		var values := args if key_types.is_empty() else method.converted(arguments(run))
		var misfit := "" if key_types.is_empty() else method.misfit(values)
		if misfit != "":
			run.nodes[index].halt(run, index)
			return fault(run, misfit)
		var status := settle(run, _call(run, method, values))
		if status == RUNNING:
			run.progress[index] = 1
		return status

	func _on_halt(run: TickwoodRun) -> void:
		if run.methods.halts[index] != null:
			_call(run, run.methods.halts[index], [])

	func _call(run: TickwoodRun, method: TickwoodMethod, values: Array) -> Variant:
		if not is_instance_valid(run.actor):
			return false
		run.node = index
		var is_scoped := method.takes_task and not scope.names.is_empty()
		var result: Variant = _call_in_scope(run, method, values) if is_scoped else method.invoke(run, values)
		run.catch_up()
		if run.reporter != null:
			run.reporter.notice_writes(index, run.board)
		return result

	## The tree's names are put in the blackboard for the call. If one would hide a key there, the task gets a copy.
	func _call_in_scope(run: TickwoodRun, method: TickwoodMethod, values: Array) -> Variant:
		var given := {}
		var hides := false
		for key: String in scope.names:
			if scope.names[key] != key:
				given[key] = run.read(scope.names[key])
				hides = hides or run.board.has(key)
		var before := run.board.duplicate() if hides else {}
		var view := before.duplicate() if hides else run.board
		view.merge(given, true)
		run.blackboard = view
		var result: Variant = method.invoke(run, values)
		run.blackboard = run.board
		var changed := {}
		for key: String in given:
			if not is_same(view.get(key), given[key]):
				changed[key] = TickwoodValues.living(view.get(key))
			view.erase(key)
			before.erase(key)
		if hides:
			_write_back(before, view, run.current_board())
		for key: String in changed:
			var refusal := run.assign(index, scope.names[key], changed[key], false)
			if refusal != "":
				run.say(index, "fault", 'In "%s": %s' % [key, refusal])
		return result

	func _write_back(before: Dictionary, after: Dictionary, board: Dictionary) -> void:
		for key: Variant in before:
			if not after.has(key):
				board.erase(key)
		for key: Variant in after:
			if not (before.has(key) and is_same(before[key], after[key])):
				board[key] = after[key]
