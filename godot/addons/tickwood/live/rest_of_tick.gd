extends RefCounted
## Gives a run that is not watched a reporter at its hit, so that the rest of that tick can be shown.
## Noting what comes before a hit would more than double the cost of every tick.

const Kind := preload("../engine/jumps.gd").Kind


static func from_entry(run: TickwoodRun, node: int) -> void:
	_begin(run, node, [], node)


static func from_result(run: TickwoodRun, node: int, was_running: bool, status: Tickwood.Status) -> void:
	if _begin(run, node, [node] if was_running else [], run.program.jumps.ends[node]):
		run.reporter.entered(node, not was_running, run.board)
		run.reporter.ended(node, status, run.board)


## `by` is the node at work, unless the halt comes between ticks.
static func from_halt(run: TickwoodRun, node: int, by: int) -> void:
	if by < 0 or not _begin(run, by, [by], run.program.jumps.ends[by]):
		return
	run.reporter.entered(by, false, run.board)
	for above in _ancestors(run, node):
		if above > by:
			run.reporter.halted(above, by, run.board)


## The fields of `watching` for the reporter's tick. Nodes that may have worked before the hit are `unwatched`,
## or the editor would say that they were not reached.
static func opening_of(reporter: TickwoodReporter) -> Dictionary:
	var opening := reporter.opening
	var reported := {}
	for event: Array in reporter.events:
		reported[event[1]] = true
	opening["unwatched"] = opening["unwatched"].filter(func(node: int) -> bool: return not reported.has(node))
	return opening


## Reports that the nodes above `node` are entered. Those before the index `reached` may have worked in this tick.
## False if the run has a reporter already.
static func _begin(run: TickwoodRun, node: int, also_running: Array, reached: int) -> bool:
	if run.reporter != null:
		return false
	var above := _ancestors(run, node)
	for depth in above.size():
		if run.program.jumps.kinds[above[depth]] == Kind.IN_ORDER:
			_mark(run, above[depth], above[depth + 1] if depth + 1 < above.size() else node)
	var runs := func(index: int) -> bool: return run.is_running(index) or index in above or index in also_running
	run.reporter = TickwoodReporter.new()
	run.reporter.opening = {
		"blackboard": run.reporter.survey(run.board),
		"running": range(run.progress.size()).filter(runs),
		"unwatched": range(reached),
	}
	run.reporter.began_tick(run.events, run.board)
	for index in above:
		run.reporter.entered(index, false, run.board)
	return true


## A walk leaves the marks of the last tick until it ends. This brings one node's up to date.
static func _mark(run: TickwoodRun, parent: int, child: int) -> void:
	var stale := parent
	while run.program.jumps.kinds[stale] == Kind.IN_ORDER and run.is_running(stale):
		var next := stale + run.progress[stale]
		run.progress[stale] = TickwoodRun.IDLE
		if next == child:
			break
		stale = next
	run.progress[stale] = TickwoodRun.IDLE
	run.progress[parent] = child - parent


## From the root down.
static func _ancestors(run: TickwoodRun, node: int) -> Array[int]:
	var above: Array[int] = []
	while node > 0:
		node = run.program.jumps.parents[node]
		above.push_front(node)
	return above
