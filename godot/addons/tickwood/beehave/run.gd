extends RefCounted
## One BeehaveTree. While it is watched, it turns the calls of its nodes' hooks into the live link's events.

signal ticked(dt: float)

const Board := preload("board.gd")
const Kinds := preload("kinds.gd")
const Shape := preload("shape.gd")

const _FIRST_CHILD := 1
## By beehave's number for it.
const _STATUSES: Array[int] = [Tickwood.Status.SUCCEEDED, Tickwood.Status.FAILED, Tickwood.Status.RUNNING]

var tree: Node
var shape: Shape
## The number of its program.
var origin := 0
## Its nodes may no longer be those of `shape`.
var is_stale := false
var actor: Node:
	get:
		return tree.actor if is_instance_valid(tree.get("actor")) else tree.get_parent()
## Set only while the editor watches this tree.
var reporter: TickwoodReporter:
	set(value):
		reporter = value
		_set_running(running_nodes())
		_calls.clear()
		_open.clear()
		_frames = []
		_connect_nodes()
var is_held := false:
	set(value):
		is_held = value
		if shape.can_hold() and is_instance_valid(shape.nodes[_FIRST_CHILD]):
			shape.nodes[_FIRST_CHILD].tickwood_run = self if is_held or reporter != null else null

var _board: Board
## The indexes of the running nodes, as keys. The nodes share this and the next, and keep them while nobody watches.
var _running: Dictionary = {}
## Holds the index of the action that was last ticked, or -1.
var _worked: Array = [-1]
## The nodes whose hooks are under way, the innermost last, each with whether its tick is being reported.
var _calls: Array[Vector2i] = []
## The nodes that have been reported as entered, and have no result yet.
var _open: Array[int] = []
var _is_skipping := false
## Godot's counts of physics and process frames at the last tick.
var _frames: Array[int] = []
var _dt := 0.0


func _init(beehave_tree: Node) -> void:
	tree = beehave_tree
	_board = Board.new(tree)


## Numbers the nodes afresh. Null lets them go.
func take_shape(next: Shape) -> void:
	var were_running: Array = [] if shape == null else running_nodes().map(func(index: int) -> Variant: return shape.nodes[index])
	for node in _own_nodes():
		node.tickwood_run = null
		node.tickwood_index = -1
		node.tickwood_running = {}
		node.tickwood_worked = [-1]
	_calls.clear()
	_open.clear()
	if next == null:
		return
	shape = next
	_set_running(range(shape.nodes.size()).filter(func(index: int) -> bool: return shape.nodes[index] in were_running))
	_worked = [-1]
	for index in range(_FIRST_CHILD, shape.nodes.size()):
		if not index in shape.unwatched:
			shape.nodes[index].tickwood_index = index
			shape.nodes[index].tickwood_running = _running
			shape.nodes[index].tickwood_worked = _worked
	_connect_nodes()


## In order. A node below one that has ended does not count, since beehave may just stop ticking it.
func running_nodes() -> Array:
	var found := {}
	if is_same(last_status(), 2) and (_FIRST_CHILD in _running or not shape.can_hold()):
		found[0] = true
	var sorted := _running.keys()
	sorted.sort()
	for index: int in sorted:
		if index > 0 and found.has(shape.watched_parents[index]):
			found[index] = true
	return found.keys()


## The names of the running leaves and true, or of the last action and false. Empty if neither is known.
func activity() -> Array:
	var names := {}
	for index: int in running_nodes():
		if shape.ends[index] == index + 1:
			names[shape.task_name(index)] = true
	if not names.is_empty():
		return [names.keys(), true]
	return [] if _worked[0] < 0 else [[shape.task_name(_worked[0])], false]


func current_board() -> Dictionary:
	_board.refresh()
	return _board.values


func read(key: String) -> Variant:
	return TickwoodValues.living(_board.values.get(key))


func write(by: int, key: String, value: Variant) -> void:
	_notice_writes()
	_board.write(key, value)
	var was_hit := reporter.is_hit
	reporter.notice_writes(by, current_board())
	reporter.is_hit = was_hit


func last_status() -> Variant:
	return tree.status


## A held tree's first child skips its start, tick and end. The end goes with the tick, so that a stepped tick has one.
func skips(index: int, hook: String) -> bool:
	if index != _FIRST_CHILD or hook == "interrupt":
		return false
	if hook == "after_run":
		var was_skipping := _is_skipping
		_is_skipping = false
		return was_skipping
	_is_skipping = is_held and hook == "tick" and not is_same(last_status(), 2)
	if is_held:
		_frames = []
	return is_held


func entering(index: int, hook: String) -> void:
	if reporter == null:
		if hook == "interrupt":
			_running.erase(index)
		return
	_notice_writes()
	var is_reported := false
	if hook == "tick":
		if _open.is_empty() and shape.watched_parents[index] == 0 and index < shape.ends[_FIRST_CHILD]:
			_begin_tick(index)
		# A script may tick any node from anywhere, but a run has only those that their parents tick.
		is_reported = not _open.is_empty() and _open[-1] == shape.watched_parents[index]
		if is_reported:
			_enter(index)
	elif hook == "interrupt" and not index in _open:
		if index == _FIRST_CHILD and _open.is_empty():
			_halt(0)
		_halt(index)
		is_reported = true
	_calls.append(Vector2i(index, int(is_reported)))


func left(hook: String, result: Variant) -> void:
	if reporter == null or _calls.is_empty():
		return
	_notice_writes()
	var call: Vector2i = _calls.pop_back()
	if call.y == 0:
		return
	if hook == "interrupt":
		_halt_below(call.x)
		return
	if shape.kinds[call.x] == Kinds.ACTION:
		_worked[0] = call.x
	if not (result is int and result in [0, 1, 2]):
		reporter.said(call.x, "error", "Its tick returned %s, which is no status. It is shown as a failure." % TickwoodJson.of_value(result))
	_end(result)
	if call.x == _FIRST_CHILD:
		_end_tick(result)


func _set_running(indexes: Array) -> void:
	_running.clear()
	for index: int in indexes:
		_running[index] = true


func _own_nodes() -> Array[Node]:
	var own: Array[Node] = []
	for index in range(_FIRST_CHILD, 0 if shape == null else shape.nodes.size()):
		# One that has moved to another tree is that tree's.
		if is_instance_valid(shape.nodes[index]) and is_same(shape.nodes[index].get("tickwood_running"), _running):
			own.append(shape.nodes[index])
	return own


func _connect_nodes() -> void:
	for node in _own_nodes():
		node.tickwood_run = self if reporter != null or (is_held and node.tickwood_index == _FIRST_CHILD) else null


func _begin_tick(index: int) -> void:
	var frames: Array[int] = [Engine.get_physics_frames(), Engine.get_process_frames()]
	var clock := 0 if Engine.is_in_physics_frame() else 1
	var passed: int = maxi(1, int(tree.get("tick_rate") if "tick_rate" in tree else 1))
	if not _frames.is_empty():
		passed = frames[clock] - _frames[clock]
	_dt = passed * (tree.get_physics_process_delta_time() if clock == 0 else tree.get_process_delta_time())
	_frames = frames
	_enter(0)
	if index != _FIRST_CHILD:
		_end_unseen_tick.call_deferred()


## Below a first child that cannot be watched, a tick's result is known only once the tree has stored it.
func _end_unseen_tick() -> void:
	if reporter != null and _open.size() == 1:
		_end_tick(last_status())


func _end_tick(result: Variant) -> void:
	_end(result)
	ticked.emit(_dt)


func _enter(index: int) -> void:
	_open.append(index)
	reporter.entered(index, not index in _running, _board.values)


func _end(result: Variant) -> void:
	var index := _open[-1]
	var status: int = _STATUSES[result] if result is int and result in [0, 1, 2] else Tickwood.Status.FAILED
	_running.erase(index)
	if status == Tickwood.Status.RUNNING:
		_running[index] = true
	else:
		_halt_below(index)
	_open.pop_back()
	reporter.ended(index, status as Tickwood.Status, _board.values)


## beehave interrupts idle nodes too, which is no halt.
func _halt(index: int) -> void:
	if index in _running:
		_running.erase(index)
		reporter.halted(index, Tickwood.OUTSIDE if _open.is_empty() else _open[-1], _board.values)


## beehave can stop ticking a branch without interrupting it. As in a simulation, that counts as a halt.
func _halt_below(index: int) -> void:
	var below := _running.keys().filter(func(other: int) -> bool: return other > index and other < shape.ends[index])
	below.sort()
	for other: int in below:
		_halt(other)


func _notice_writes() -> void:
	if _board.refresh():
		reporter.notice_writes(Tickwood.OUTSIDE if _calls.is_empty() else _calls[-1].x, _board.values)
