extends RefCounted
## The editor's breakpoints for any agent and its rules, with their counts and the hit that is yet to be reported.

## There is a hit to report.
signal hit

## The run of the first hit since the last was taken, or null.
var hit_run: RefCounted
## The `id` of that hit and, for a stop on a node, its `node`.
var hit_fields: Dictionary = {}
## Set while the trees are held, since what the game does to its agents then is no hit.
var is_suspended := false
## Whether the editor has sent a list, even an empty one. It then stays with the game when the watched agent goes.
var is_set := false
## Whether its last list had anything for agents other than the watched one.
var is_for_any := false

var _stops: Array = []
var _rules: Array = []
## By id, the hits of each stop and rule.
var _counts: Dictionary = {}


func replace(stops: Array, rules: Array) -> void:
	_stops = stops
	_rules = rules
	is_set = true
	is_for_any = not stops.is_empty() or rules.any(func(rule: Dictionary) -> bool: return rule["any"])
	var before := _counts
	_counts = {}
	for item: Dictionary in stops + rules:
		_counts[int(item["id"])] = before.get(int(item["id"]), 0)
	if hit_run != null and not has(hit_fields["id"]):
		hit_run = null


## Forgets what names that program's nodes. The counts stay, for when the editor sets them again.
func forget_nodes(program: String) -> void:
	var is_kept := func(item: Dictionary) -> bool: return item["program"] != program or item.has("key")
	_stops = _stops.filter(is_kept)
	_rules = _rules.filter(is_kept)


## False after an edit too, until the editor sets others.
func is_empty() -> bool:
	return _counts.is_empty()


func has(id: int) -> bool:
	return _counts.has(id)


func stops_of(program: String) -> Array:
	return _stops.filter(func(stop: Dictionary) -> bool: return stop["program"] == program)


func rules_of(program: String) -> Array:
	return _rules.filter(func(rule: Dictionary) -> bool: return rule["program"] == program)


## Counts a hit, of which the first `skip` pass. `node` is -1 for a key's stop and for a rule.
## Gives whether this is the hit to report.
func count(run: RefCounted, id: int, node := -1, skip := 0) -> bool:
	if is_suspended:
		return false
	var hits: int = _counts[id] + 1
	_counts[id] = hits
	if hits <= skip or hit_run != null:
		return false
	hit_run = run
	hit_fields = {"id": id} if node < 0 else {"id": id, "node": node}
	hit.emit()
	return true
