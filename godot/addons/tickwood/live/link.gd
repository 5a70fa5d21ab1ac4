class_name TickwoodLink
extends "base_link.gd"
## The live link of the add-on's own agents, shared by all that ask for it.

const AnyStops := preload("any_stops.gd")
const CheckedTree := preload("checked_tree.gd")
const RestOfTick := preload("rest_of_tick.gd")
const Roster := preload("roster.gd")

const _ABILITIES := ["hold", "step", "stop", "set", "send", "edit", "ticks", "skips", "any", "survey"]
## A page that is frozen never answers.
const _PONG_WAIT_MS := 3000

static var _by_port: Dictionary = {}

var _any_stops := AnyStops.new()
## By the TickwoodMethods of a program and a script, and by whether it is for the watched run.
var _checked_trees: Dictionary = {}
## The pings that the editor has yet to answer. No tree is ticked until it has, or its time has run out.
var _pings := 0
var _pong_due_at := 0
## The runs that have left while a task of theirs was at work, as keys.
var _leaving: Dictionary = {}
## The runs that have ticked in the latest step, as keys.
var _stepped: Dictionary = {}
## For the next `watching`: how its run stood at its hit, if that is known.
var _opening: Dictionary = {}
## The last `watching` was such a one, so the editor needs another before the next tick.
var _began_at_hit := false
# These spare most ticks a look into other objects.
var _may_have_hit := false
var _checks_all_tick_ends := false


static func shared(tree: SceneTree, port: int) -> TickwoodLink:
	if not is_instance_valid(_by_port.get(port)):
		_by_port[port] = TickwoodLink.new(port)
		tree.root.add_child.call_deferred(_by_port[port], false, Node.INTERNAL_MODE_BACK)
	return _by_port[port]


func _init(port: int) -> void:
	super(port, Roster.new())
	name = "TickwoodLink"
	_connection.closed.connect(_forget_editor)
	_any_stops.hit.connect(func() -> void: _may_have_hit = true)


func _process(delta: float) -> void:
	super(delta)
	if Time.get_ticks_msec() > _pong_due_at:
		_pings = 0
	_report_hit()


func join(run: TickwoodRun) -> void:
	if run.is_busy and _leaving.erase(run):
		return
	_finish_leaving(run)
	var is_new: bool = not _roster.knows_program_of(run)
	_roster.add(run)
	_fit_probe(run)
	if is_new and _any_stops.is_for_any:
		_roster.announce(_connection)
		_await_stops()


## A game may well remove an agent in the tick of its hit, or straight after a change of its key. That hit comes first.
func leave(run: RefCounted) -> void:
	if run.is_busy:
		_leaving[run] = true
		_finish_leaving.call_deferred(run)
		return
	if run.probe:
		run.probe.notice_keys(run)
	_report_hit()
	super(run)
	if _any_stops.hit_run == run:
		_any_stops.hit_run = null
	run.reporter = null
	_fit_probe(run)


## Ticks the run, unless the editor holds the trees.
func tick(run: TickwoodRun, dt: float) -> void:
	if (_is_held and (not _is_finishing_step or _stepped.has(run))) or _pings > 0 or (_may_have_hit and _report_hit()):
		run.controls.forget_changes()
		return
	if _is_stepping or _is_held:
		_stepped[run] = true
	run.tick(dt)
	if _checks_all_tick_ends:
		var probe := run.probe
		if probe:
			probe.end_tick(run)
	if run == _watched:
		if run.probe and not _checks_all_tick_ends:
			run.probe.end_tick(run)
		_note_last_leaf(run)
		if _any_stops.hit_run:
			_send_events({"dt": dt})
			_report_hit()
		else:
			report_tick(dt)
	elif _may_have_hit:
		var rest_of_tick := run.reporter
		run.reporter = null
		_report_hit(rest_of_tick)


func _finish_leaving(run: TickwoodRun) -> void:
	if _leaving.erase(run):
		leave(run)


## Lets the editor set its stops for any agent in a tree that is new to it, so that no hit is missed.
func _await_stops() -> void:
	if _any_stops.is_for_any and _connection.send({"type": "ping"}):
		_pings += 1
		_pong_due_at = Time.get_ticks_msec() + _PONG_WAIT_MS


func _editor_stays() -> bool:
	return _any_stops.is_set


func _hello_fields(_title: String) -> Dictionary:
	return {"can": _ABILITIES}


func _watching_fields() -> Dictionary:
	_began_at_hit = not _opening.is_empty()
	return _opening if _opening else {"running": range(_watched.progress.size()).filter(_watched.is_running)}


func _obey(message: Dictionary) -> void:
	match message.get("type"):
		"send" when _watched != null:
			_watched.send(message["event"], message.get("value"))
		"edit":
			_edit(message["program"], message["project"])
		"anyStops":
			_any_stops.replace(message["stops"], message["rules"])
			_renew_probes()
		"pong":
			_pings = maxi(_pings - 1, 0)
		"survey":
			super(message)
			_renew_probes()
		"watch" when message.get("agent") == null:
			_any_stops.replace([], [])
			_any_stops.is_set = false
			_pings = 0
			super(message)
			_renew_probes()
		_:
			super(message)


func _forget_editor() -> void:
	_obey({"type": "watch"})


func _watch(run: RefCounted) -> void:
	var before := _watched
	super(run)
	for changed: TickwoodRun in [before, run]:
		if changed != null:
			_fit_probe(changed)


func _set_hold(is_held: bool) -> void:
	if _is_held and not is_held:
		_accept_keys()
		if _began_at_hit and _watched != null:
			_send_watching()
	super(is_held)
	_any_stops.is_suspended = is_held and not _is_finishing_step
	if not _is_finishing_step:
		_stepped.clear()


func _set_value(key: String, value: Variant) -> void:
	super(key, value)
	_accept_keys(key)


## Neither the user's own writes nor the game's during a hold are hits, in any agent that shares the key.
func _accept_keys(only := "") -> void:
	for run: TickwoodRun in _roster.runs():
		if run.probe:
			run.probe.accept_keys(run, only)


## Holds the trees for a hit, and watches its agent. That waits for the end of that agent's tick, or for room in the socket.
## Gives whether the trees must stay as they are.
func _report_hit(rest_of_tick: TickwoodReporter = null) -> bool:
	var run: TickwoodRun = _any_stops.hit_run
	_may_have_hit = run != null
	if run == null or run.is_busy:
		return false
	if _connection.is_backed_up():
		return true
	_any_stops.hit_run = null
	_roster.announce_now(_connection)
	if not _roster.listed().has(run):
		return false
	if _watched != null:
		_send_events()
	var message := {"type": "hit", "agent": _roster.id_of(run)}
	message.merge(_any_stops.hit_fields)
	_connection.send(message)
	if run != _watched:
		_opening = RestOfTick.opening_of(rest_of_tick) if rest_of_tick else {}
		_watch(run)
		_opening = {}
	if rest_of_tick:
		rest_of_tick.notice_writes(Tickwood.OUTSIDE, run.current_board())
		run.reporter.events = rest_of_tick.events
		_note_last_leaf(run)
		_send_events({"dt": run.dt})
	_hold()
	return true


## The watched run does not walk, which is how the others note it.
func _note_last_leaf(run: TickwoodRun) -> void:
	for event: Array in run.reporter.events if run.probe else []:
		if event[0] in ["start", "resume"] and run.program.nodes[event[1]].children.is_empty():
			run.last_leaf = event[1]


func _renew_probes() -> void:
	_checked_trees.clear()
	_checks_all_tick_ends = false
	for run: TickwoodRun in _roster.runs():
		_fit_probe(run)


func _fit_probe(run: TickwoodRun) -> void:
	var tree: CheckedTree = null if run.program == null else _checked_tree_of(run)
	if tree != null:
		run.use_nodes(tree.nodes, tree.jumps, tree.kinds.duplicate(), run.probe if run.probe else TickwoodProbe.new(_any_stops))
		run.probe.use(run, tree)
		if run != _watched and (tree.rules or tree.key_stops):
			_checks_all_tick_ends = true
	elif run.probe and run.program != null:
		run.use_nodes(run.program.nodes, run.program.jumps, run.methods.kinds, null)
	else:
		run.probe = null


func _checked_tree_of(run: TickwoodRun) -> CheckedTree:
	var id: String = _roster.program_of(run)
	if id == "" or (_any_stops.is_empty() and not _survey.is_on):
		return null
	var use := [run.methods, run == _watched]
	if not _checked_trees.has(use):
		_checked_trees[use] = CheckedTree.new(run, id, _any_stops, _survey.is_on, run == _watched)
	return _checked_trees[use]


func _edit(program: String, project: String) -> void:
	var before: TickwoodProgram = null if _watched == null else _watched.program
	var refusal: String = _roster.edit(program, project)
	if refusal != "":
		_connection.send({"type": "refused", "message": TickwoodJson.clip(refusal, TickwoodJson.MAX_VALUE_LENGTH)})
		return
	_any_stops.forget_nodes(program)
	_renew_probes()
	var is_affected: bool = _watched != null and _watched.program != before
	if is_affected:
		_send_events()
		# They name nodes by their old indexes.
		_watched.reporter.set_stops([])
	_roster.announce(_connection)
	if is_affected:
		_send_watching()
	_await_stops()
