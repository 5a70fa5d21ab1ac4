extends RefCounted
## The nodes with children that choose or repeat by an expression, and the one that keeps a service going.


class Choosing:
	extends TickwoodBehaviour

	func halt_others(run: TickwoodRun, kept: int) -> void:
		for position in children.size():
			if position != kept and run.progress[children[position].index] != TickwoodRun.IDLE:
				children[position].halt(run, index)


class Switch:
	extends Choosing

	func prepare() -> String:
		return compile(0)

	func _step(run: TickwoodRun) -> Tickwood.Status:
		var value: Variant = evaluate(run, 0)
		if value is TickwoodValues.Fault:
			return FAILED
		var starting := begin(run)
		var chosen := 0
		while chosen + 1 < args.size() and not TickwoodValues.equals(args[chosen + 1], value):
			chosen += 1
		var status := children[chosen].tick(run) if chosen < children.size() else FAILED
		if not starting:
			halt_others(run, chosen)
		return status


class Utility:
	extends Choosing

	func prepare() -> String:
		for position in mini(args.size(), children.size()):
			var error := compile(position, children[position].index)
			if error != "":
				return error
		return ""

	func _step(run: TickwoodRun) -> Tickwood.Status:
		var scores := PackedFloat64Array()
		for position in children.size():
			var score: Variant = evaluate(run, position)
			if score is TickwoodValues.Fault:
				return FAILED
			if not (score is float or score is int):
				return fault_in(run, position, "A score must be a number, not %s." % TickwoodValues.describe_type(score))
			scores.append(score)
		if run.reporter != null:
			run.reporter.scored(index, scores)
		var starting := begin(run)
		var status := FAILED
		var chosen := -1
		while status == FAILED:
			chosen = _best(run, scores)
			if chosen < 0:
				break
			status = children[chosen].tick(run)
			scores[chosen] = 0
		if not starting:
			halt_others(run, chosen)
		return status

	## The position of the highest score above 0, or -1.
	func _best(run: TickwoodRun, scores: PackedFloat64Array) -> int:
		var chosen := -1
		var highest := 0.0
		for position in scores.size():
			var score := scores[position]
			if score > highest or (score == highest and chosen >= 0 and run.is_running(children[position].index)):
				chosen = position
				highest = score
		return chosen


class Every:
	extends TickwoodBehaviour

	func _step(run: TickwoodRun) -> Tickwood.Status:
		var starting := begin(run)
		var elapsed := run_timer(run, starting)
		if run.is_running(children[0].index):
			children[0].tick(run)
		elif starting or has_elapsed(elapsed, number(run, 0)):
			run_timer(run, true)
			announce_timer(run, number(run, 0))
			children[0].tick(run)
		var status := children[1].tick(run)
		if status != RUNNING:
			halt_children(run, index)
		return status


## Its state is its own copy of the list, and it counts the items that are done.
class ForEach:
	extends TickwoodBehaviour

	func prepare() -> String:
		return name_written_key(0) + compile(1)

	func _step(run: TickwoodRun) -> Tickwood.Status:
		var status := _run_item(run)
		if status != RUNNING:
			_on_halt(run)
		return status

	func _on_halt(run: TickwoodRun) -> void:
		run.task_states.erase(index)

	func _run_item(run: TickwoodRun) -> Tickwood.Status:
		# An edit can put a new one around a child that is running.
		var starting := begin(run) or run.task_states.get(index) == null
		if starting:
			var list: Variant = evaluate(run, 1)
			if list is TickwoodValues.Fault:
				return FAILED
			if not TickwoodValues.is_list(list):
				return fault_in(run, 1, "It must give a list, not %s." % TickwoodValues.describe_type(list))
			if list.is_empty():
				halt_children(run, index)
				return SUCCEEDED
			run.task_states[index] = list.duplicate()
			run.counts[index] = 0
		var items: Variant = run.task_states[index]
		if starting or not run.is_running(children[0].index):
			var refusal := run.assign(index, written_key, TickwoodValues.living(items[int(run.counts[index])]), true)
			if refusal != "":
				return fault_in(run, 0, refusal)
		var status := children[0].tick(run)
		if status != SUCCEEDED:
			return status
		run.counts[index] += 1
		return RUNNING if run.counts[index] < len(items) else SUCCEEDED
