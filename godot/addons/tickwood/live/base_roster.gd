extends RefCounted
## Gives runs their ids, and keeps the server told of them and of their programs.

const Connection := preload("connection.gd")

const _MOST_AGENTS := 10_000
const _MOST_PROGRAMS := 64
const _LISTING_INTERVAL_MS := 250

## The id of each run.
var _ids: Dictionary = {}
var _ids_given := 0
## By origin, a number that a program's runs have in common: a dictionary with its `id`, counted from "1".
var _programs: Dictionary = {}
## By origin: whether the server took its program. It is absent until it has been offered.
var _offered: Dictionary = {}
var _has_changed := true
var _list_at := 0


func add(run: RefCounted) -> void:
	_ids_given += 1
	_ids[run] = str(_ids_given)
	_has_changed = true


func remove(run: RefCounted) -> void:
	_has_changed = _ids.erase(run) or _has_changed


func id_of(run: RefCounted) -> String:
	return _ids[run]


func find(id: Variant) -> RefCounted:
	return _ids.find_key(id)


## The id of each run that the server is told of.
func listed() -> Dictionary:
	var ids := {}
	for run: RefCounted in _ids:
		if ids.size() < _MOST_AGENTS and is_instance_valid(run.actor) and _offered.get(_origin_of(run), false):
			ids[run] = _ids[run]
	return ids


## The names of its running leaves and true, or of the leaf that last did work and false. Empty if neither is known.
func work_of(_run: RefCounted) -> Array:
	return []


## A new connection knows nothing yet.
func forget_announcements() -> void:
	_offered.clear()
	_has_changed = true


## Sends what the server does not know yet: programs first, then the list of agents.
func announce(connection: Connection) -> void:
	for origin: int in _programs:
		if not _offered.has(origin) and not connection.is_backed_up():
			_offer(connection, origin)
	if not _has_changed or connection.is_backed_up() or Time.get_ticks_msec() < _list_at:
		return
	var agents := []
	for run: RefCounted in listed():
		var name := TickwoodJson.clip(_name_of(run), TickwoodReporter.MAX_NAME_LENGTH)
		agents.append({"id": _ids[run], "name": name, "program": _programs[_origin_of(run)]["id"]})
	connection.send({"type": "agents", "agents": agents})
	_has_changed = false
	_list_at = Time.get_ticks_msec() + _LISTING_INTERVAL_MS


func _origin_of(_run: RefCounted) -> int:
	return 0


func _name_of(run: RefCounted) -> String:
	return run.actor.name


## The fields of the `program` message that describe it.
func _program_fields(_origin: int) -> Dictionary:
	return {}


func _offer(connection: Connection, origin: int) -> void:
	var id: String = _programs[origin]["id"]
	var message := {"type": "program", "program": id}
	message.merge(_program_fields(origin))
	_offered[origin] = id.to_int() <= _MOST_PROGRAMS and connection.send(message)
	_has_changed = _has_changed or not _offered[origin]
	if not _offered[origin]:
		push_warning("Tickwood: a project is past the live link's limit of 4 MB or %d programs." % _MOST_PROGRAMS)
