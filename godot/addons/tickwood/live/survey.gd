extends RefCounted
## Tells the editor what each agent is doing, for as long as it asks.

const Connection := preload("connection.gd")

const _INTERVAL_MS := 250

var is_on := false:
	set(value):
		is_on = value
		_due_at = 0
		_last = null

var _due_at := 0
var _last: Variant


func is_due() -> bool:
	return is_on and Time.get_ticks_msec() >= _due_at


## `ids` has the id of each listed run.
func send(connection: Connection, ids: Dictionary) -> void:
	_due_at = Time.get_ticks_msec() + _INTERVAL_MS
	var by_work := {}
	for run: TickwoodRun in ids:
		var tasks := _running_titles(run)
		var work := [tasks, not tasks.is_empty()]
		if tasks.is_empty():
			if run.last_leaf < 0 or run.program == null:
				continue
			tasks.append(run.program.nodes[run.last_leaf].title)
		if not by_work.has(work):
			by_work[work] = {"tasks": tasks.map(_clipped), "running": work[1], "agents": []}
		by_work[work]["agents"].append(ids[run])
	var activities := by_work.values()
	if activities != _last and connection.send({"type": "doing", "activities": activities}):
		_last = activities


func _clipped(title: String) -> String:
	return TickwoodJson.clip(title, TickwoodReporter.MAX_NAME_LENGTH)


func _running_titles(run: TickwoodRun) -> Array:
	var titles := []
	if run.program == null:
		return titles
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
