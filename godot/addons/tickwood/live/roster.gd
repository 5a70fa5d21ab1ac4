extends "base_roster.gd"
## The add-on's runs that have asked for the live link. Each program has a `latest` version, which later runs get too.

const HotSwap := preload("../engine/hot_swap.gd")


func add(run: RefCounted) -> void:
	super(run)
	var origin := _origin_of(run)
	if not _programs.has(origin):
		_programs[origin] = {"id": str(_programs.size() + 1), "latest": run.program, "scripts": {}}
	if run.program != _programs[origin]["latest"] and not _switch(run, _programs[origin]["latest"]):
		_ids.erase(run)
	else:
		_programs[origin]["scripts"][run.actor.get_script()] = true


func knows_program_of(run: TickwoodRun) -> bool:
	return _programs.has(_origin_of(run))


func runs() -> Array:
	return _ids.keys()


## The id of the run's program, or "" if the run is left out of the link or is leaving it for another tree.
func program_of(run: TickwoodRun) -> String:
	return _programs[run.program.origin]["id"] if _ids.has(run) and _programs.has(run.program.origin) else ""


func announce_now(connection: Connection) -> void:
	_list_at = 0
	announce(connection)


## Switches all of a program's runs to an edit, or none. Gives why none, or "".
func edit(program_id: String, text: String) -> String:
	var origins := _programs.keys().filter(func(origin: int) -> bool: return _programs[origin]["id"] == program_id)
	if origins.is_empty():
		return "The game has no such program."
	var edited := TickwoodProgram.from_text(text, _programs[origins[0]]["latest"].chosen_tree)
	edited.origin = origins[0]
	var users := _ids.keys().filter(
		func(run: TickwoodRun) -> bool: return run.program.origin == edited.origin and is_instance_valid(run.actor)
	)
	if users.is_empty():
		return "No agent runs that program now."
	for run: TickwoodRun in users:
		var problems := edited.problems_for(run.actor)
		if not problems.is_empty():
			return " ".join(problems)
	_programs[edited.origin]["latest"] = edited
	_offered.erase(edited.origin)
	for run: TickwoodRun in users:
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


func work_of(run: RefCounted) -> Array:
	var titles := _running_titles(run)
	if not titles.is_empty():
		return [titles, true]
	return [] if run.last_leaf < 0 else [[run.program.nodes[run.last_leaf].title], false]


func _running_titles(run: TickwoodRun) -> Array:
	var titles := []
	var progress := run.progress
	var ends := run.program.jumps.ends
	var at := 0
	while at < ends.size():
		if progress[at] <= TickwoodRun.IDLE:
			at = ends[at]
			continue
		if ends[at] == at + 1 and not run.program.nodes[at].title in titles:
			titles.append(run.program.nodes[at].title)
		at += 1
	return titles


func _origin_of(run: RefCounted) -> int:
	return run.program.origin if run.program != null else 0


## Its tasks are those that all of its actors have, since an edit that uses another would be refused.
func _program_fields(origin: int) -> Dictionary:
	var program: TickwoodProgram = _programs[origin]["latest"]
	var lists: Array = _programs[origin]["scripts"].keys().map(
		func(script: Script) -> Array: return TickwoodMethods.new(program.nodes, script).task_names()
	)
	var tasks: Array = [] if lists.is_empty() else lists[0]
	for list: Array in lists:
		tasks = tasks.filter(list.has)
	var fits := func(task: String) -> bool: return task == TickwoodJson.clip(task, TickwoodReporter.MAX_NAME_LENGTH)
	return {"project": program.text, "tasks": tasks.filter(fits)}
