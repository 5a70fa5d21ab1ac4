extends "base_roster.gd"
## The add-on's runs that have asked for the live link. Each program has a `latest` version, which later runs get too.

const HotSwap := preload("../engine/hot_swap.gd")


func add(run: RefCounted) -> void:
	super(run)
	var origin := _origin_of(run)
	if not _programs.has(origin):
		_programs[origin] = {"id": str(_programs.size() + 1), "latest": run.program}
	if run.program != _programs[origin]["latest"] and not _switch(run, _programs[origin]["latest"]):
		_ids.erase(run)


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


func _origin_of(run: RefCounted) -> int:
	return run.program.origin


func _program_fields(origin: int) -> Dictionary:
	return {"project": _programs[origin]["latest"].text}
