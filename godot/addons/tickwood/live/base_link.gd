extends Node
## The game's end of the live link, whichever engine runs the trees: it watches, holds, steps and sets values.
##
## A run is one agent's tree. It has `reporter`, `current_board`, `read` and `write`, as a [TickwoodRun] does.

const Connection := preload("connection.gd")
const BaseRoster := preload("base_roster.gd")
const Survey := preload("survey.gd")
const TypedValues := preload("typed_values.gd")

const _PROTOCOL_VERSION := 1

var _connection: Connection
var _roster: BaseRoster
var _survey := Survey.new()
var _watched: RefCounted
var _is_held := false
var _is_stepping := false
## A step's hold lets the other runs have their turn in that frame, or those after the watched one would never move.
var _is_finishing_step := false
## Events were dropped, so the editor must be told afresh how things stand.
var _has_gap := false


func _init(port: int, roster: BaseRoster) -> void:
	_roster = roster
	process_mode = Node.PROCESS_MODE_ALWAYS
	_connection = Connection.new(port)
	_connection.opened.connect(_greet)
	_connection.closed.connect(_watch.bind(null))
	_connection.closed.connect(_survey.set.bind("is_on", false))
	_connection.received.connect(_obey)


func _process(_delta: float) -> void:
	_connection.poll()
	if not _connection.is_open:
		return
	_roster.announce(_connection)
	if _survey.is_due() and not _connection.is_backed_up():
		_survey.send(_connection, _roster)
	if _watched == null:
		return
	if _has_gap and _connection.is_drained():
		_send_watching()
	_watched.reporter.notice_writes(Tickwood.OUTSIDE, _watched.current_board())
	_send_events()


func leave(run: RefCounted) -> void:
	if run == _watched:
		_watch(null)
	_roster.remove(run)


## Reports the tick that the watched run has just had, and holds if that is due.
func report_tick(dt: float) -> void:
	_send_events({"dt": dt})
	if _is_stepping or _watched.reporter.is_hit:
		_hold()


func _hold() -> void:
	_set_hold(true)
	_connection.send({"type": "held"})


## Whether the editor stays with the game, and so keeps its hold, when the watched run goes.
func _editor_stays() -> bool:
	return false


## The fields of `hello` that a subclass adds or replaces, given the game's title.
func _hello_fields(_title: String) -> Dictionary:
	return {}


## The fields of `watching` that a subclass adds or replaces, which include `running`.
func _watching_fields() -> Dictionary:
	return {}


func _greet() -> void:
	var title: String = ProjectSettings.get_setting("application/config/name", "")
	var hello := {"type": "hello", "version": _PROTOCOL_VERSION, "name": title if title != "" else "Godot game"}
	hello.merge(_hello_fields(hello["name"]), true)
	hello["name"] = TickwoodJson.clip(hello["name"], TickwoodReporter.MAX_NAME_LENGTH)
	_connection.send(hello)
	_roster.forget_announcements()


func _obey(message: Dictionary) -> void:
	match message.get("type"):
		"watch":
			_watch(_roster.find(message.get("agent")))
		"survey":
			_survey.is_on = message["on"]
		"hold":
			_set_hold(true)
		"resume":
			_set_hold(false)
		"step" when _watched != null:
			_set_hold(false)
			_is_stepping = true
		"stops" when _watched != null:
			_watched.reporter.set_stops(message["stops"])
		"set" when _watched != null:
			_set_value(message["key"], message["value"])
		"rejected":
			push_warning("Tickwood: the editor's server closed the live link: %s" % message["message"])


func _set_hold(is_held: bool) -> void:
	_is_finishing_step = is_held and _is_stepping
	_is_held = is_held
	_is_stepping = false
	if _watched != null:
		_watched.reporter.is_hit = false
	if _is_finishing_step:
		_finish_step.call_deferred()


func _finish_step() -> void:
	if _is_finishing_step:
		_set_hold(true)


func _watch(run: RefCounted) -> void:
	if _watched != null:
		_watched.reporter = null
	_watched = run
	if run != null:
		run.reporter = TickwoodReporter.new()
		_send_watching()
	elif not _editor_stays():
		_set_hold(false)
	elif _is_stepping:
		_hold()


func _set_value(key: String, value: Variant) -> void:
	_watched.current_board()
	_watched.write(Tickwood.BY_USER, key, TypedValues.like(_watched.read(key), value))
	_send_events()


func _send_watching() -> void:
	_watched.reporter.take_events()
	_has_gap = true
	if _connection.is_backed_up():
		return
	_roster.announce(_connection)
	var message := {"type": "watching", "agent": _roster.id_of(_watched)}
	message["blackboard"] = _watched.reporter.survey(_watched.current_board())
	message.merge(_watching_fields(), true)
	_has_gap = not _connection.send(message)


func _send_events(message: Dictionary = {}) -> void:
	var events: Array = _watched.reporter.take_events()
	if not events.is_empty() and not _has_gap:
		message.merge({"type": "events", "events": events})
		_has_gap = _connection.is_backed_up() or not _connection.send(message)
