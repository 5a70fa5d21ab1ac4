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
		return fault(run, "%s must return true, false or a Tickwood.Status, but returned %s." % [method, found])

	func _step(run: TickwoodRun) -> Tickwood.Status:
		var method := run.methods.ticks[index]
		var values := args if key_types.is_empty() else method.converted(arguments(run))
		var misfit := "" if key_types.is_empty() else method.misfit(values)
		if misfit != "":
			halt(run, index)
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
		if run.reporter != null:
			run.reporter.notice_writes(index, run.board)
		return result

	## The task gets a copy of the blackboard with its tree's names in it, and its changes are then written back.
	func _call_in_scope(run: TickwoodRun, method: TickwoodMethod, values: Array) -> Variant:
		var before := run.board.duplicate()
		for key: String in scope.names:
			before[key] = run.read(scope.names[key])
		var view := before.duplicate()
		run.blackboard = view
		var result: Variant = method.invoke(run, values)
		run.blackboard = run.board
		if view == before:
			return result
		for key: Variant in before:
			if not view.has(key) and scope.names.has(key):
				view[key] = null
			elif not view.has(key):
				run.board.erase(key)
		for key: Variant in view:
			if before.has(key) and is_same(before[key], view[key]):
				continue
			if not scope.names.has(key):
				run.board[key] = view[key]
				continue
			var refusal := run.assign(index, scope.names[key], TickwoodValues.living(view[key]), false)
			if refusal != "":
				run.say(index, "fault", 'In "%s": %s' % [key, refusal])
		return result
