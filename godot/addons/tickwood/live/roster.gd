extends RefCounted
## The runs that have asked for the live link, and the programs that they use.

const Connection := preload("connection.gd")
const HotSwap := preload("../engine/hot_swap.gd")

const _MOST_AGENTS := 10_000
const _MOST_PROGRAMS := 64
const _LISTING_INTERVAL_MS := 250

## The id of each run.
var _ids: Dictionary = {}
var _ids_given := 0
## By origin: its program's id and latest version, which agents that join later get too.
var _programs: Dictionary = {}
## By origin: whether the server took its program. It is absent until it has been offered.
var _offered: Dictionary = {}
var _has_changed := true
var _list_at := 0


func add(run: TickwoodRun) -> void:
	_ids_given += 1
	_ids[run] = str(_ids_given)
	_has_changed = true
	var origin := run.program.origin
	if not _programs.has(origin):
		_programs[origin] = {"id": str(_programs.size() + 1), "latest": run.program}
	if run.program != _programs[origin]["latest"] and not _switch(run, _programs[origin]["latest"]):
		_ids.erase(run)


func remove(run: TickwoodRun) -> void:
	_has_changed = _ids.erase(run) or _has_changed


func id_of(run: TickwoodRun) -> String:
	return _ids[run]


func find(id: Variant) -> TickwoodRun:
	return _ids.find_key(id)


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
	for run: TickwoodRun in _ids:
		if agents.size() < _MOST_AGENTS and is_instance_valid(run.actor) and _offered.get(run.program.origin, false):
			var name := TickwoodJson.clip(run.actor.name, TickwoodReporter.MAX_NAME_LENGTH)
			agents.append({"id": _ids[run], "name": name, "program": _programs[run.program.origin]["id"]})
	connection.send({"type": "agents", "agents": agents})
	_has_changed = false
	_list_at = Time.get_ticks_msec() + _LISTING_INTERVAL_MS


## Switches all of a program's runs to an edit, or none. Gives why none, or "".
func edit(program_id: String, text: String) -> String:
	var origins := _programs.keys().filter(func(origin: int) -> bool: return _programs[origin]["id"] == program_id)
	if origins.is_empty():
		return "The game has no such program."
	var edited := TickwoodProgram.from_text(text, _programs[origins[0]]["latest"].chosen_tree)
	edited.origin = origins[0]
	var runs := _ids.keys().filter(
		func(run: TickwoodRun) -> bool: return run.program.origin == edited.origin and is_instance_valid(run.actor)
	)
	if runs.is_empty():
		return "No agent runs that program now."
	for run: TickwoodRun in runs:
		var problems := edited.problems_for(run.actor)
		if not problems.is_empty():
			return " ".join(problems)
	_programs[edited.origin]["latest"] = edited
	_offered.erase(edited.origin)
	for run: TickwoodRun in runs:
		_switch(run, edited)
	return ""


func _switch(run: TickwoodRun, program: TickwoodProgram) -> bool:
	if run.is_busy or not program.problems_for(run.actor).is_empty():
		push_warning("Tickwood: %s cannot run the edited tree, so it is left out of the live link." % run.actor.name)
		return false
	var added := program.keys.starting_values.duplicate(true)
	for key: String in run.program.keys.starting_values:
		added.erase(key)
	run.board.merge(added)
	HotSwap.swap(run, program)
	return true


func _offer(connection: Connection, origin: int) -> void:
	var id: String = _programs[origin]["id"]
	var message := {"type": "program", "program": id, "project": _programs[origin]["latest"].text}
	_offered[origin] = id.to_int() <= _MOST_PROGRAMS and connection.send(message)
	_has_changed = _has_changed or not _offered[origin]
	if not _offered[origin]:
		push_warning("Tickwood: a project is past the live link's limit of 4 MB or %d programs." % _MOST_PROGRAMS)
