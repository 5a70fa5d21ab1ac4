class_name TickwoodReporter
extends RefCounted
## Turns what the watched agent does into the live link's events, and notices when a stop is hit.

const MAX_NAME_LENGTH := 200

const _LETTERS := {Tickwood.Status.RUNNING: "R", Tickwood.Status.SUCCEEDED: "S", Tickwood.Status.FAILED: "F"}

## Those not yet taken.
var events: Array = []
## Set by a hit, and cleared by whoever acts on it.
var is_hit := false
## If it began in the middle of a tick: the fields of `watching` at that moment.
var opening: Dictionary = {}

## The blackboard as the editor knows it. A dictionary tells nobody of writes, so they are found by comparing.
var _known: Dictionary = {}
## Lists of stops, by node index or by key.
var _stops: Dictionary = {}


class Stop:
	var on: String
	var condition: TickwoodExpression
	var skip: int


## Takes the blackboard as known, and gives it as pairs.
func survey(blackboard: Dictionary) -> Array:
	_known = _as_data(blackboard)
	return _known.keys().map(func(key: String) -> Array: return [key, _known[key]])


func take_events() -> Array:
	var taken := events
	events = []
	return taken


func set_stops(stops: Array) -> void:
	_stops = {}
	for json: Dictionary in stops:
		var stop := Stop.new()
		stop.on = "change" if json.has("key") else json.get("on", "tick")
		stop.condition = TickwoodExpression.new(json["condition"]) if json.has("condition") else null
		stop.skip = int(json.get("skip", 0))
		var subject: Variant = json["key"] if json.has("key") else int(json.get("node", -1))
		_stops.merge({subject: []})
		_stops[subject].append(stop)


## `seen` has the events that the tick sees, by name.
func began_tick(seen: Dictionary, blackboard: Dictionary) -> void:
	notice_writes(Tickwood.OUTSIDE, blackboard)
	for name: String in seen:
		events.append(["event", TickwoodJson.clip(name, MAX_NAME_LENGTH), TickwoodJson.as_data(seen[name])])


## JSON has no number that is not finite, and a game's own key may hold one.
func scored(node: int, scores: PackedFloat64Array) -> void:
	if Array(scores).all(func(score: float) -> bool: return is_finite(score)):
		events.append(["scores", node, Array(scores)])


func entered(node: int, starting: bool, blackboard: Dictionary) -> void:
	events.append(["start" if starting else "resume", node])
	_consider(node, "tick", blackboard)
	if starting:
		_consider(node, "start", blackboard)


func ended(node: int, status: Tickwood.Status, blackboard: Dictionary) -> void:
	events.append([_LETTERS[status], node])
	if status != Tickwood.Status.RUNNING:
		_consider(node, "success" if status == Tickwood.Status.SUCCEEDED else "failure", blackboard)


func halted(node: int, by: int, blackboard: Dictionary) -> void:
	events.append(["halt", node, by])
	_consider(node, "halt", blackboard)


func said(node: int, level: String, text: String) -> void:
	events.append(["log", node, level, TickwoodJson.clip(text, TickwoodJson.MAX_VALUE_LENGTH)])
	is_hit = is_hit or level == "fault" or level == "break"


func wrote(node: int, key: String, blackboard: Dictionary) -> void:
	_report_write(node, TickwoodJson.clip(key, MAX_NAME_LENGTH), TickwoodJson.as_data(blackboard[key]), blackboard)


## Reports whatever has changed since the last report, as that node's doing.
func notice_writes(node: int, blackboard: Dictionary) -> void:
	var now := _as_data(blackboard)
	for key: String in now:
		if not _known.has(key) or not TickwoodValues.equals(_known[key], now[key]):
			_report_write(node, key, now[key], blackboard)
	for key: String in _known.keys():
		if not now.has(key):
			events.append(["delete", node, key])
			_consider_change(key, null, blackboard)
			_known.erase(key)


func _report_write(node: int, key: String, data: Variant, blackboard: Dictionary) -> void:
	events.append(["write", node, key, data])
	_consider_change(key, data, blackboard)
	_known[key] = data


func _consider_change(key: String, data: Variant, blackboard: Dictionary) -> void:
	if not TickwoodValues.equals(_known.get(key), data):
		_consider(key, "change", blackboard)


## A condition that cannot be evaluated counts as holding, so that a mistake in it is noticed.
func _consider(subject: Variant, happening: String, blackboard: Dictionary) -> void:
	if not _stops.has(subject):
		return
	for stop: Stop in _stops[subject]:
		if stop.on == happening and (stop.condition == null or TickwoodValues.is_truthy(stop.condition.evaluate(blackboard))):
			stop.skip -= 1
			is_hit = is_hit or stop.skip < 0


func _as_data(blackboard: Dictionary) -> Dictionary:
	var data := {}
	for key: Variant in blackboard:
		data[TickwoodJson.clip(str(key), MAX_NAME_LENGTH)] = TickwoodJson.as_data(blackboard[key])
	return data
