class_name TickwoodRun
extends TickwoodTask
## All the state of one agent's run of a program. It is also the context that its tasks are handed.

signal logged(level: String, text: String)
signal program_changed

const Fields := preload("fields.gd")
const Scope := preload("scope.gd")
const Terms := preload("terms.gd")
const Jumps := preload("jumps.gd")
const Kind := Jumps.Kind

## A node's progress is one of these, or else it is running, and the number's meaning is up to the node.
const IDLE := 0
## Set by a parent that must remember which children are done, and cleared by that parent.
const DONE := -1

var program: TickwoodProgram
var actor: Node
var methods: TickwoodMethods
## The agent's blackboard. [member blackboard] is the same, except while a task sees its tree's own names.
var board: Dictionary = blackboard
## The program's nodes, or a copy of them with the editor's checks built in.
var nodes: Array[TickwoodBehaviour]
## By node index, as are the next four.
var progress := PackedInt32Array()
## A time that the node keeps, in seconds.
var times := PackedFloat64Array()
## Another number that the node keeps.
var counts := PackedFloat64Array()
var task_states: Dictionary = {}
var kinds := PackedInt32Array()
var controls := TickwoodControls.new()
## The events of this tick, by name.
var events: Dictionary = {}
## Set only while the editor watches this agent, and from its hit to the end of that tick.
var reporter: TickwoodReporter
## Set only while the editor has stops or rules for its program, or asks what agents are doing.
var probe: TickwoodProbe
## The leaf that last did work, or -1. It is kept up only while there is a probe.
var last_leaf := -1
## The node at work. Nodes set it before they call a task or log.
var node := Tickwood.OUTSIDE
var status := Tickwood.Status.RUNNING
## True while a task may be on the call stack.
var is_busy := false

var _halt_is_due := false
## Whether a tick may have more to do than to run the nodes.
var _has_chores := false
## Whether it has a team or a probe, so that a run with neither asks only once after each task.
var _has_followers := false
var _team: TickwoodTeam
var _member: TickwoodTeam.Member
## The events that the next tick will see.
var _waiting: Dictionary = {}
# The program's tables, since a member of another object takes several times as long to reach.
var _method_names: Array[StringName]
var _tests: Array[Terms.Term]
var _parents: PackedInt32Array
var _ends: PackedInt32Array
var _after_success: PackedInt32Array
var _after_failure: PackedInt32Array


func start(first: TickwoodProgram, performer: Node, first_seed: int) -> void:
	actor = performer
	random_state = first_seed
	clock = 0.0
	status = Tickwood.Status.RUNNING
	board.merge(first.keys.starting_values.duplicate(true))
	for key: String in first.keys.typed:
		board[key] = first.keys.as_stored(key, board[key])
	adopt(first)


func stop() -> void:
	halt()
	forget_scopes()
	program = null
	program_changed.emit()


## Takes on a program with every node idle.
func adopt(next: TickwoodProgram) -> void:
	program = next
	methods = next.methods_for(actor)
	progress = PackedInt32Array()
	progress.resize(next.nodes.size())
	progress.fill(IDLE)
	times = PackedFloat64Array()
	times.resize(next.nodes.size())
	times.fill(0.0)
	counts = times.duplicate()
	task_states = {}
	_method_names = methods.names
	use_nodes(next.nodes, next.jumps, methods.kinds, probe)
	last_leaf = -1
	join(_team)
	program_changed.emit()


## Goes on with the program's own nodes or a copy of them, in the same state.
func use_nodes(next: Array[TickwoodBehaviour], jumps: Jumps, next_kinds: PackedInt32Array, next_probe: TickwoodProbe) -> void:
	nodes = next
	kinds = next_kinds
	probe = next_probe
	last_leaf = last_leaf if probe else -1
	_has_followers = _team != null or probe != null
	_tests = jumps.tests
	_parents = jumps.parents
	_ends = jumps.ends
	_after_success = jumps.after_success
	_after_failure = jumps.after_failure


## Leaves its team, and joins that one unless it is null.
func join(team: TickwoodTeam) -> void:
	if _team != null:
		_team.deliver(_member, _waiting)
		_team.dismiss(_member)
	var keys: Array[String] = []
	if program != null:
		keys = program.keys.of_team
	_team = team
	_member = null if team == null else team.admit(board, keys)
	_has_followers = _team != null or probe != null
	_has_chores = true


func replace_board(next: Dictionary) -> void:
	board = next
	blackboard = next
	join(_team)


## The blackboard, with its team keys up to date.
func current_board() -> Dictionary:
	if _team != null:
		_team.hand_to(_member)
	return board


## Takes the team's values if a task has used a teammate's blackboard.
func catch_up() -> void:
	if _team != null and _team.holder != _member:
		_team.hand_to(_member)


func send(event: String, value: Variant) -> void:
	if _team != null:
		_team.deliver(_member, _waiting)
	_waiting[event] = value
	_has_chores = true


func send_to_team(event: String, value: Variant) -> void:
	if _team != null:
		_team.post(event, value, _member)


func tick(seconds: float) -> Tickwood.Status:
	dt = seconds
	clock += seconds
	is_busy = true
	status = _tick_with_chores() if _has_chores or reporter else walk(0)
	is_busy = false
	if _halt_is_due:
		halt()
	return status


## Ticks a branch without reporting, by jumping from one piece of work to the next. It makes the same calls and
## leaves the same state as the nodes' own ticks. The IN_ORDER nodes in between are marked only if left running.
func walk(top: int) -> Tickwood.Status:
	var at := top
	while kinds[at] == Kind.IN_ORDER:
		at += maxi(progress[at], 1)
	var first := at
	var end := _ends[top]
	var was_running := progress[at] > IDLE
	var result: Variant
	while at < end:
		var kind := kinds[at]
		if kind == Kind.BARE_TASK:
			result = actor.call(_method_names[at])
			if _has_followers:
				last_leaf = at
				if _team:
					catch_up()
		elif kind == Kind.CONTEXT_TASK:
			node = at
			result = actor.call(_method_names[at], self)
			if _has_followers:
				last_leaf = at
				if _team:
					catch_up()
		elif kind == Kind.TEST:
			if _has_followers:
				last_leaf = at
			result = _tests[at].value(board, self)
			if not result is bool:
				result = nodes[at].settle(self, result)
		else:
			result = nodes[at].tick(self)
			if reporter:
				return _report_rest_of_walk(top, at, result)
		if result is bool:
			at = _after_success[at] if result else _after_failure[at]
			continue
		if not (result is int and result <= Tickwood.Status.FAILED and result >= Tickwood.Status.RUNNING):
			result = nodes[at].settle(self, result)
		if result != Tickwood.Status.RUNNING:
			at = _after_success[at] if result == Tickwood.Status.SUCCEEDED else _after_failure[at]
		elif at == first and was_running:
			return result
		else:
			break
	if at != first and progress[top] != IDLE:
		while first >= top:
			progress[first] = IDLE
			first = _parents[first]
	if at < end:
		progress[at] = maxi(progress[at], 1)
		while at != top:
			progress[_parents[at]] = at - _parents[at]
			at = _parents[at]
	if result is bool:
		return Tickwood.Status.SUCCEEDED if result else Tickwood.Status.FAILED
	return result


func halt() -> void:
	_halt_is_due = is_busy
	if is_busy or program == null:
		return
	is_busy = true
	current_board()
	nodes[0].halt(self, Tickwood.OUTSIDE)
	is_busy = false
	_halt_is_due = false


func is_running(index: int) -> bool:
	return progress[index] > IDLE


## A missing key reads as null, and so does a freed object.
func read(name: String) -> Variant:
	return Fields.read(name, board) if "." in name else TickwoodValues.living(board.get(name))


func write(by: int, key: String, value: Variant) -> void:
	board[key] = program.keys.as_stored(key, value) if value is Dictionary else value
	if reporter != null:
		reporter.wrote(by, key, board)
	if probe and by != Tickwood.BY_USER:
		probe.notice_keys(self)


## Writes to a key or a path of fields. Gives why it cannot, or "". With `is_checked`, the key's type must allow it.
func assign(by: int, name: String, value: Variant, is_checked: bool) -> String:
	var key := name
	if "." in name:
		var path := Fields.path_of(name, board)
		key = path[0]
		value = Fields.with_fields(read(key), path.slice(1), value)
		if value is TickwoodValues.Fault:
			return value.message
	var misfit := program.keys.misfit(key, value) if is_checked and program.keys.typed.has(key) else ""
	if misfit == "":
		write(by, key, value)
	return misfit


## Gives a tree's parameters and locals their starting values.
func start_scope(by: int, scope: Scope) -> void:
	for name: String in scope.own:
		write(by, scope.names[name], scope.starting_value(name))


## Takes all parameters and locals off the blackboard.
func forget_scopes() -> void:
	for root: TickwoodBehaviour in [] if program == null else program.tree_roots:
		for name: String in root.scope.own:
			board.erase(root.scope.names[name])


func say(index: int, level: String, text: String) -> void:
	node = index
	if reporter != null:
		reporter.said(index, level, text)
	logged.emit(level, text)
	# A listener may have freed the actor, and only a task's own tick looks out for that.
	if not is_instance_valid(actor):
		kinds = program.jumps.kinds


## Ends a walk as the nodes' own ticks would, since a hit at or below `at` has given the run a reporter.
func _report_rest_of_walk(top: int, at: int, result: Tickwood.Status) -> Tickwood.Status:
	while at != top:
		var parent := _parents[at]
		if result == program.nodes[parent].carry_on and _ends[at] < _ends[parent]:
			at = _ends[at]
			progress[parent] = at - parent
			result = nodes[at].tick(self)
		else:
			at = parent
			if result != Tickwood.Status.RUNNING:
				progress[at] = IDLE
			reporter.ended(at, result, board)
	return result


func _tick_with_chores() -> Tickwood.Status:
	var root := nodes[0]
	if _team != null:
		_team.hand_to(_member)
		_team.deliver(_member, _waiting)
	if not (events.is_empty() and _waiting.is_empty()):
		events = _waiting
		_waiting = {}
	_has_chores = _team != null or program.reads_input or not events.is_empty() or not root.scope.own.is_empty()
	if program.reads_input:
		controls.sample_actions()
	if reporter != null:
		reporter.began_tick(events, board)
	if progress[0] == IDLE:
		start_scope(Tickwood.OUTSIDE, root.scope)
	var outcome := root.tick(self)
	if program.reads_input:
		controls.forget_changes()
	current_board()
	return outcome


func _get_is_starting() -> bool:
	return progress[node] == IDLE


func _get_args() -> Array:
	return nodes[node].arguments(self)


func _get_state() -> Variant:
	return task_states.get(node)


func _set_state(value: Variant) -> void:
	task_states[node] = value
