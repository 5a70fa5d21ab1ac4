extends RefCounted
## Tells the editor what each agent is doing, for as long as it asks.

const BaseRoster := preload("base_roster.gd")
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


func send(connection: Connection, roster: BaseRoster) -> void:
	_due_at = Time.get_ticks_msec() + _INTERVAL_MS
	var ids := roster.listed()
	var by_work := {}
	for run: RefCounted in ids:
		var work := roster.work_of(run)
		if work.is_empty():
			continue
		if not by_work.has(work):
			by_work[work] = {"tasks": work[0].map(_clipped), "running": work[1], "agents": []}
		by_work[work]["agents"].append(ids[run])
	var activities := by_work.values()
	if activities != _last and connection.send({"type": "doing", "activities": activities}):
		_last = activities


func _clipped(title: String) -> String:
	return TickwoodJson.clip(title, TickwoodReporter.MAX_NAME_LENGTH)
