extends RefCounted
## The parts that stops and rules for any agent are compiled to.

const AnyStops := preload("any_stops.gd")
const RestOfTick := preload("rest_of_tick.gd")
const Terms := preload("../engine/terms.gd")


## Something to do when its node or key has had what it waits for. A run that has left the link in mid-tick has no probe.
class Check:
	## Null if it has none.
	var condition: Terms.Term

	## Gives whether that was a hit to report.
	func notice(_run: TickwoodRun) -> bool:
		return false


class Stop:
	extends Check
	var _stops: AnyStops
	var _id: int
	var _node: int
	var _skip: int

	func _init(json: Dictionary, stops: AnyStops) -> void:
		_stops = stops
		_id = int(json["id"])
		_node = int(json.get("node", -1))
		_skip = int(json.get("skip", 0))
		if json.has("condition"):
			var names := {}
			for pair: Array in json.get("names", []):
				names[pair[0]] = Terms.Lookup.new(pair[1])
			condition = TickwoodExpression.new(json["condition"], null, -1, names).term

	## A condition that cannot be evaluated holds, so that a mistake in it is noticed.
	func notice(run: TickwoodRun) -> bool:
		var holds: Variant = condition.value(run.board, null) if condition else true
		return (holds if holds is bool else TickwoodValues.is_truthy(holds)) and _stops.count(run, _id, _node, _skip)


## Makes a rule's test true for the rest of the tick.
class Mark:
	extends Check

	func notice(run: TickwoodRun) -> bool:
		if run.probe:
			run.probe.marks[self] = true
		return false


## A rule's terms are handed the run's progress and marks in place of the run, whose members take longer to reach.
class IsMarked:
	extends Terms.Term
	var mark := Mark.new()

	func value(_board: Dictionary, state: Variant) -> Variant:
		return mark in state[1]


class IsRunning:
	extends Terms.Term
	var _nodes: PackedInt32Array

	func _init(nodes: Array) -> void:
		_nodes = PackedInt32Array(nodes)

	func value(_board: Dictionary, state: Variant) -> Variant:
		for node in _nodes:
			if state[0][node] > TickwoodRun.IDLE:
				return true
		return false


class Rule:
	var id: int
	var is_for_any: bool
	var never: Terms.Term
	## All that it reads: the names of keys, and the terms of tests.
	var keys: Array
	var tests: Array

	## Whether it begins with a test of what has happened, without which it cannot hold.
	func needs_mark() -> bool:
		var first := never
		while first is Terms.Logical and not first.decisive:
			first = first.left
		return first is IsMarked


## Stands in a node's place, and runs its checks round it.
class CheckedNode:
	extends TickwoodBehaviour
	var _on_start: Array[Check] = []
	var _on_resume: Array[Check] = []
	var _on_success: Array[Check] = []
	var _on_failure: Array[Check] = []
	var _on_halted: Array[Check] = []
	## The condition of the only check in `_on_start`, which saves a call where it does not hold.
	var _gate: Terms.Term
	var _inner: TickwoodBehaviour
	var _inner_kind: int
	var _is_leaf: bool

	func _init(inner: TickwoodBehaviour, inner_kind: int) -> void:
		_inner = inner
		_inner_kind = inner_kind
		_is_leaf = inner.children.is_empty()
		index = inner.index
		scope = inner.scope

	## `on` is a stop's trigger or a rule's test.
	func add(on: String, check: Check) -> void:
		match on:
			"tick", "start":
				_gate = check.condition if _on_start.is_empty() else null
				_on_start.append(check)
				if on == "tick":
					_on_resume.append(check)
			"success", "succeeded":
				_on_success.append(check)
			"failure", "failed":
				_on_failure.append(check)
			"halt", "halted":
				_on_halted.append(check)

	func tick(run: TickwoodRun) -> Tickwood.Status:
		var was_running := run.progress[index] > TickwoodRun.IDLE
		if _on_start and not (_gate and is_same(_gate.value(run.board, null), false)):
			for check in _on_resume if was_running else _on_start:
				if check.notice(run):
					RestOfTick.from_entry(run, index)
		var status: Tickwood.Status
		var kinds := run.kinds
		if kinds[index] == Kind.CHECKED:
			# Each run has its own kinds. With the node's true kind back, it keeps its speed.
			kinds[index] = _inner_kind
			status = _inner.tick(run) if run.reporter else run.walk(index)
			kinds[index] = Kind.CHECKED
		else:
			if _is_leaf:
				run.last_leaf = index
			status = _inner.tick(run)
		if status != RUNNING:
			for check in _on_success if status == SUCCEEDED else _on_failure:
				if check.notice(run):
					RestOfTick.from_result(run, index, was_running, status)
		return status

	func halt(run: TickwoodRun, by: int) -> void:
		if run.is_running(index):
			for check in _on_halted:
				if check.notice(run):
					RestOfTick.from_halt(run, index, by)
		_inner.halt(run, by)

	func arguments(run: TickwoodRun) -> Array:
		return _inner.arguments(run)

	func settle(run: TickwoodRun, result: Variant) -> Tickwood.Status:
		return _inner.settle(run, result)
