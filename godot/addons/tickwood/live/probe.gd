class_name TickwoodProbe
extends RefCounted
## What one run has to remember for the stops on its keys, and for its rules.

const AnyStops := preload("any_stops.gd")
const Checks := preload("checks.gd")
const CheckedTree := preload("checked_tree.gd")

## The rules' tests that have come true in this tick, as keys.
var marks: Dictionary = {}

var _stops: AnyStops
var _key_stops: Dictionary = {}
var _rules: Array[Checks.Rule] = []
## The last value of each key that has stops. A dictionary tells nobody of writes, so they are found by comparing.
var _known: Dictionary = {}
## The ids of the rules that the run breaks, as keys.
var _broken: Dictionary = {}
## By rule: what it read when it last failed to evaluate. Failing again would cost several ticks.
var _failed: Dictionary = {}
## What the rules' terms are handed.
var _state: Array
## The term of the only rule, if there is just one.
var _only_rule: Checks.Terms.Term
## No rule can be broken in a tick without marks.
var _needs_marks := false


func _init(stops: AnyStops) -> void:
	_stops = stops


func use(run: TickwoodRun, tree: CheckedTree) -> void:
	for rule in _rules:
		if not rule.is_for_any and run.reporter == null:
			_broken.erase(rule.id)
	_key_stops = tree.key_stops
	_rules = tree.rules
	_only_rule = _rules[0].never if _rules.size() == 1 else null
	_needs_marks = _rules.all(func(rule: Checks.Rule) -> bool: return rule.needs_mark())
	_state = [run.progress, marks]
	_failed.clear()
	marks.clear()
	for id: int in _broken.keys():
		if not _stops.has(id):
			_broken.erase(id)
	var before := _known
	_known = {}
	for key: String in _key_stops:
		_known[key] = before[key] if before.has(key) else _copy(run.current_board().get(key))


## Takes the values of the keys, or of only that one, as they are now. Their changes so far are no hits.
func accept_keys(run: TickwoodRun, only := "") -> void:
	for key: String in _key_stops:
		if only == "" or key == only:
			_known[key] = _copy(run.current_board().get(key))


func notice_keys(run: TickwoodRun) -> void:
	for key: String in _key_stops:
		var value: Variant = run.board.get(key)
		var old: Variant = _known[key]
		if is_same(value, old) or (typeof(value) == typeof(old) and value == old):
			continue
		_known[key] = value if typeof(value) < TYPE_DICTIONARY else _copy(value)
		if typeof(value) == typeof(old) or not _are_equal(value, old):
			for stop: Checks.Stop in _key_stops[key]:
				stop.notice(run)


func end_tick(run: TickwoodRun) -> void:
	if _key_stops:
		notice_keys(run)
	if _needs_marks and not (marks or _broken):
		return
	# In most ticks, there is one rule and it is still kept.
	if not (_only_rule and not (_broken or _failed) and is_same(_only_rule.value(run.board, _state), false)):
		for rule in _rules:
			var inputs: Variant = _failed.get(rule) if _failed else null
			if not (inputs and _reads_the_same(run.board, inputs)):
				_judge(run, rule)
	if marks:
		marks.clear()


## A rule that cannot be evaluated is not broken.
func _judge(run: TickwoodRun, rule: Checks.Rule) -> void:
	var holds: Variant = rule.never.value(run.board, _state)
	if _failed:
		_failed.erase(rule)
	if holds is TickwoodValues.Fault:
		_note_failure(run.board, rule)
		holds = false
	if not (holds if holds is bool else TickwoodValues.is_truthy(holds)):
		if _broken:
			_broken.erase(rule.id)
	elif not _broken.has(rule.id):
		_broken[rule.id] = true
		_stops.count(run, rule.id)


## It is not noted if a value could change within.
func _note_failure(board: Dictionary, rule: Checks.Rule) -> void:
	var inputs := {}
	for key: String in rule.keys:
		inputs[key] = board.get(key)
		if typeof(inputs[key]) >= TYPE_OBJECT:
			return
	for test: Checks.Terms.Term in rule.tests:
		inputs[test] = test.value(board, _state)
	_failed[rule] = inputs


func _reads_the_same(board: Dictionary, inputs: Dictionary) -> bool:
	for input: Variant in inputs:
		if not is_same(board.get(input) if input is String else input.value(board, _state), inputs[input]):
			return false
	return true


## Values of different types can be equal, as 1 and 1.0 are.
func _are_equal(value: Variant, old: Variant) -> bool:
	return is_same(TickwoodValues.equals(TickwoodValues.living(value), TickwoodValues.living(old)), true)


## A game may change a list or a dictionary in place.
func _copy(value: Variant) -> Variant:
	if value is Array or value is Dictionary:
		return value.duplicate(true)
	return value.duplicate() if TickwoodValues.is_list(value) else value
