extends RefCounted
## Carries a run over to an edited program, between ticks. Nodes that still exist keep their state.
## Running nodes that are gone, or now sit in a branch that is not running, are halted first.


static func swap(run: TickwoodRun, edited: TickwoodProgram) -> void:
	var old_nodes := run.program.nodes
	var running := {}
	_keep_running(run, edited.nodes[0], running)
	var kept_progress := {}
	for old in old_nodes:
		var next := edited.counterpart(old)
		if next != null and (running.has(next.index) or _stays_done(run, old, edited, running)):
			kept_progress[next.index] = run.progress[old.index]
			# Idle in the old program, so that halting a removed parent passes it by.
			run.progress[old.index] = TickwoodRun.IDLE
	run.is_busy = true
	run.current_board()
	for old in old_nodes:
		old.halt(run, Tickwood.OUTSIDE)
	run.is_busy = false

	var times := run.times
	var counts := run.counts
	var task_states := run.task_states
	_move_own_keys(run, edited, running)
	run.adopt(edited)
	for index: int in running:
		run.progress[index] = 1
	for index: int in kept_progress:
		run.progress[index] = kept_progress[index]
	for old in old_nodes:
		var next := edited.counterpart(old)
		if next != null:
			run.times[next.index] = times[old.index]
			run.counts[next.index] = counts[old.index]
			run.task_states[next.index] = task_states.get(old.index)
	for index: int in running:
		edited.nodes[index].on_edit(run)


## Gives running trees their parameters and locals under the new names. One whose starting value was edited takes that.
static func _move_own_keys(run: TickwoodRun, edited: TickwoodProgram, running: Dictionary) -> void:
	var kept := {}
	for root in run.program.tree_roots:
		for name: String in root.scope.own:
			kept[_use_of(run.program, root, name)] = [root.scope.own[name], run.read(root.scope.names[name])]
	run.forget_scopes()
	for root in edited.tree_roots:
		# A reference that goes on does not start its tree again, even if that has a new root.
		if not running.has(maxi(root.parent_index, 0)):
			continue
		for name: String in root.scope.own:
			var old: Array = kept.get(_use_of(edited, root, name), [])
			var stays: bool = not old.is_empty() and TickwoodValues.equals(old[0], root.scope.own[name])
			run.board[root.scope.names[name]] = old[1] if stays else root.scope.starting_value(name)


static func _use_of(program: TickwoodProgram, root: TickwoodBehaviour, name: String) -> Array:
	return [null if root.index == 0 else program.nodes[root.parent_index].key, name]


## Adds the indexes of the edited nodes that go on running, children first. A node does if it was running
## and all above it either go on running or are new. Only a parent that was running them all keeps several.
static func _keep_running(run: TickwoodRun, node: TickwoodBehaviour, running: Dictionary) -> bool:
	var old := run.program.counterpart(node)
	if old != null and not run.is_running(old.index):
		return false
	var room := 0
	if old != null:
		for child in old.children:
			room += int(run.is_running(child.index))
	var kept := 0
	for child in node.children:
		if kept < maxi(room, 1) and _keep_running(run, child, running):
			kept += 1
	if old != null or kept > 0:
		running[node.index] = true
	return running.has(node.index)


static func _stays_done(run: TickwoodRun, old: TickwoodBehaviour, edited: TickwoodProgram, running: Dictionary) -> bool:
	if run.progress[old.index] != TickwoodRun.DONE:
		return false
	var parent := edited.counterpart(run.program.nodes[old.parent_index])
	return parent != null and parent.index == edited.counterpart(old).parent_index and running.has(parent.index)
