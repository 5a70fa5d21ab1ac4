class_name TickwoodLink
extends Node
## The game's end of the live link, shared by all the agents that ask for it.

const Connection := preload("connection.gd")
const Roster := preload("roster.gd")

const _PROTOCOL_VERSION := 1

static var _by_port: Dictionary = {}

var _connection: Connection
var _roster := Roster.new()
var _watched: TickwoodRun
var _is_held := false
var _is_stepping := false
## Events were dropped, so the editor must be told afresh how things stand.
var _has_gap := false


static func shared(tree: SceneTree, port: int) -> TickwoodLink:
	if not is_instance_valid(_by_port.get(port)):
		_by_port[port] = TickwoodLink.new(port)
		tree.root.add_child.call_deferred(_by_port[port], false, Node.INTERNAL_MODE_BACK)
	return _by_port[port]


func _init(port: int) -> void:
	name = "TickwoodLink"
	process_mode = Node.PROCESS_MODE_ALWAYS
	_connection = Connection.new(port)
	_connection.opened.connect(_greet)
	_connection.closed.connect(_watch.bind(null))
	_connection.received.connect(_obey)


func _process(_delta: float) -> void:
	_connection.poll()
	if not _connection.is_open:
		return
	_roster.announce(_connection)
	if _watched == null:
		return
	if _has_gap and _connection.is_drained():
		_send_watching()
	_watched.reporter.notice_writes(Tickwood.OUTSIDE, _watched.current_board())
	_send_events()


func join(run: TickwoodRun) -> void:
	_roster.add(run)


func leave(run: TickwoodRun) -> void:
	if run == _watched:
		_watch(null)
	_roster.remove(run)


## Ticks the run, unless the editor holds the trees.
func tick(run: TickwoodRun, dt: float) -> void:
	if _is_held:
		run.controls.forget_changes()
		return
	run.tick(dt)
	if run != _watched:
		return
	_send_events({"dt": dt})
	if _is_stepping or run.reporter.is_hit:
		_set_hold(true)
		_connection.send({"type": "held"})


func _greet() -> void:
	var title: String = ProjectSettings.get_setting("application/config/name", "")
	title = TickwoodJson.clip(title if title != "" else "Godot game", TickwoodReporter.MAX_NAME_LENGTH)
	_connection.send({"type": "hello", "version": _PROTOCOL_VERSION, "name": title})
	_roster.forget_announcements()


func _obey(message: Dictionary) -> void:
	match message.get("type"):
		"watch":
			_watch(_roster.find(message.get("agent")))
		"hold":
			_set_hold(true)
		"resume":
			_set_hold(false)
		"step":
			_set_hold(false)
			_is_stepping = _watched != null
		"stops" when _watched != null:
			_watched.reporter.set_stops(message["stops"])
		"set" when _watched != null:
			_set_value(message["key"], message["value"])
		"send" when _watched != null:
			_watched.send(message["event"], message.get("value"))
		"edit":
			_edit(message["program"], message["project"])
		"rejected":
			push_warning("Tickwood: the editor's server closed the live link: %s" % message["message"])


func _set_hold(is_held: bool) -> void:
	_is_held = is_held
	_is_stepping = false
	if _watched != null:
		_watched.reporter.is_hit = false


func _watch(run: TickwoodRun) -> void:
	if _watched != null:
		_watched.reporter = null
	_watched = run
	if run == null:
		_set_hold(false)
	else:
		run.reporter = TickwoodReporter.new()
		_send_watching()


## JSON has neither ints nor vectors, so a value keeps the type that the game gave it where it can.
func _set_value(key: String, value: Variant) -> void:
	_watched.current_board()
	var old: Variant = _watched.read(key)
	var fields: Array = TickwoodValues.FIELDS.get(typeof(old), [])
	if old is int and value is float and value == floorf(value):
		value = int(value)
	elif value is Dictionary and not fields.is_empty():
		if fields.all(func(field: String) -> bool: return value.get(field) is float and TickwoodValues.is_number(old[field])):
			for field: String in fields:
				old[field] = value[field]
			value = old
	_watched.write(Tickwood.BY_USER, key, value)
	_send_events()


func _edit(program: String, project: String) -> void:
	var before: TickwoodProgram = null if _watched == null else _watched.program
	var refusal := _roster.edit(program, project)
	if refusal != "":
		_connection.send({"type": "refused", "message": TickwoodJson.clip(refusal, TickwoodJson.MAX_VALUE_LENGTH)})
		return
	var is_affected := _watched != null and _watched.program != before
	if is_affected:
		_send_events()
		# They name nodes by their old indexes.
		_watched.reporter.set_stops([])
	_roster.announce(_connection)
	if is_affected:
		_send_watching()


func _send_watching() -> void:
	_watched.reporter.take_events()
	_has_gap = true
	if _connection.is_backed_up():
		return
	_roster.announce(_connection)
	_has_gap = not _connection.send({
		"type": "watching",
		"agent": _roster.id_of(_watched),
		"blackboard": _watched.reporter.survey(_watched.current_board()),
		"running": range(_watched.progress.size()).filter(_watched.is_running),
	})


func _send_events(message: Dictionary = {}) -> void:
	var events := _watched.reporter.take_events()
	if not events.is_empty() and not _has_gap:
		message.merge({"type": "events", "events": events})
		_has_gap = _connection.is_backed_up() or not _connection.send(message)
