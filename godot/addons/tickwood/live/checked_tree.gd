extends RefCounted
## A copy of a program's nodes with its stops and rules built in, for the actors of one script.
## Only the nodes that have checks are slower, and only for the runs that use the copy.

const AnyStops := preload("any_stops.gd")
const Checks := preload("checks.gd")
const Jumps := preload("../engine/jumps.gd")

var nodes: Array[TickwoodBehaviour]
var jumps: Jumps
var kinds: PackedInt32Array
## Lists of stops, by key.
var key_stops: Dictionary = {}
var rules: Array[Checks.Rule] = []

var _own_kinds: PackedInt32Array
var _plain: Array[TickwoodBehaviour]
## The indexes of the nodes that have checks, as keys.
var _checked: Dictionary = {}


## With `notes_leaves`, every leaf sets the run's `last_leaf`. Unless the run is watched, only rules for any agent count.
func _init(run: TickwoodRun, program_id: String, stops: AnyStops, notes_leaves: bool, is_watched: bool) -> void:
	_plain = TickwoodProgram.from_text(run.program.text, run.program.chosen_tree).nodes
	nodes = _plain.duplicate()
	_own_kinds = run.methods.kinds
	kinds = _own_kinds.duplicate()
	for json: Dictionary in stops.stops_of(program_id):
		if json.has("key"):
			key_stops.merge({json["key"]: []})
			key_stops[json["key"]].append(Checks.Stop.new(json, stops))
		elif json.has("node"):
			_add_check(int(json["node"]), json.get("on", "tick"), Checks.Stop.new(json, stops))
	for json: Dictionary in stops.rules_of(program_id):
		if json["any"] or is_watched:
			_add_rule(json)
	for node in _plain:
		if notes_leaves and node.children.is_empty() and kinds[node.index] == Jumps.Kind.OTHER:
			_checked_node(node.index)
	jumps = Jumps.new(_plain, _checked)


func _add_rule(json: Dictionary) -> void:
	var tests := {}
	for test: Array in json["tests"]:
		var tested: Array = test[2].filter(func(node: float) -> bool: return node < nodes.size())
		if test[1] == "running":
			tests[test[0]] = Checks.IsRunning.new(tested)
			continue
		tests[test[0]] = Checks.IsMarked.new()
		for node: int in tested:
			_add_check(node, test[1], tests[test[0]].mark)
	var rule := Checks.Rule.new()
	rule.id = int(json["id"])
	rule.is_for_any = json["any"]
	var never := TickwoodExpression.new(json["never"], null, -1, tests)
	rule.never = never.term
	rule.keys = never.key_names()
	rule.tests = tests.values()
	rules.append(rule)


## An index may be past the end if it was meant for the tree before an edit.
func _add_check(index: int, on: String, check: Checks.Check) -> void:
	if index >= nodes.size():
		return
	_checked_node(index).add(on, check)


func _checked_node(index: int) -> Checks.CheckedNode:
	if not _checked.has(index):
		_checked[index] = true
		nodes[index] = Checks.CheckedNode.new(_plain[index], _own_kinds[index])
		if kinds[index] != Jumps.Kind.OTHER:
			kinds[index] = Jumps.Kind.CHECKED
		if index > 0:
			var siblings := _plain[_plain[index].parent_index].children
			siblings[siblings.find(_plain[index])] = nodes[index]
	return nodes[index]
