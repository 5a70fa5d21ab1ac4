extends RefCounted
## Gives nodes a generated script that extends their own, and passes on the four calls by which parents run them.

const Kinds := preload("kinds.gd")

const _HOOKS: Array[String] = ["before_run", "tick", "after_run", "interrupt"]
const _COPIES_FOLDER := "user://tickwood"

## A project may treat warnings as errors. The parameters have no types, since it may have renamed `Blackboard`.
const _QUIET := '@warning_ignore("untyped_declaration", "unsafe_call_argument", "unsafe_method_access", "return_value_discarded")'

## `tickwood_run` is set only while the tree is watched or held. Otherwise a node just notes its result.
const _SOURCE := """{tool}extends "{base}"
var tickwood_run: RefCounted
var tickwood_index: int = -1
var tickwood_running: Dictionary = {}
var tickwood_worked: Array = [-1]
{quiet}
func tick(tickwood_actor, tickwood_board):
	var tickwood_result: Variant
	if tickwood_run:
		var tickwood_told: RefCounted = tickwood_run
		if tickwood_told.skips(tickwood_index, "tick"):
			return tickwood_told.last_status()
		tickwood_told.entering(tickwood_index, "tick")
		tickwood_result = super(tickwood_actor, tickwood_board)
		tickwood_told.left("tick", tickwood_result)
		return tickwood_result
	if tickwood_index == 1:
		tickwood_running.clear()
	tickwood_result = super(tickwood_actor, tickwood_board)
	if is_same(tickwood_result, 2):
		tickwood_running[tickwood_index] = true
	elif tickwood_running:
		tickwood_running.erase(tickwood_index)
{work}	return tickwood_result
"""
const _NOTE_WORK := "	tickwood_worked[0] = tickwood_index\n"
const _NOTE_HALT := "		tickwood_running.erase(tickwood_index)\n"
const _OTHER_HOOK := """{quiet}
func {hook}(tickwood_actor, tickwood_board):
	if not tickwood_run:
{note}		super(tickwood_actor, tickwood_board)
	elif not tickwood_run.skips(tickwood_index, "{hook}"):
		var tickwood_told: RefCounted = tickwood_run
		tickwood_told.entering(tickwood_index, "{hook}")
		super(tickwood_actor, tickwood_board)
		tickwood_told.left("{hook}", null)
"""

static var _tick_that_awaits := RegEx.create_from_string("(?m)^func tick\\b.*\\n(?:(?:[\\t )#].*|\\r?)\\n)*?[\\t ][^#\"\\n]*\\bawait\\b")
## A copy of the source in another folder would have other static variables, and find other files.
static var _tied_to_its_place := RegEx.create_from_string("static var|(?:load\\(|extends)\\s*[\"'](?!\\w+://)")

## By original script. Null if it cannot have one.
var _subclasses: Dictionary = {}
## By subclass: its bases' source when it was compiled.
var _sources: Dictionary = {}
var _originals: Dictionary = {}


func is_swapped(node: Node) -> bool:
	return _originals.has(node.get_script())


func original_of(node: Node) -> Script:
	return _originals.get(node.get_script(), node.get_script())


## A node that is ready is left alone, since a swap would end any `await` that it has pending.
func swap(node: Node) -> void:
	if is_swapped(node) or node.is_node_ready() or Kinds.of(node) == Kinds.FOREIGN:
		return
	var original: GDScript = node.get_script()
	if not _subclasses.has(original):
		_subclasses[original] = _compile(original, Kinds.of(node))
	if _subclasses[original] == null:
		return
	var subclass: Dictionary = _subclasses[original]
	var values: Array = subclass["variables"].map(node.get)
	var guarded: Dictionary = {} if subclass["guarded"].is_empty() else inst_to_dict(node)
	var children := node.get_children(true)
	node.set_script(subclass["script"])
	# Its `_init` has run again.
	for child in node.get_children(true):
		if not child in children:
			child.free()
	for name: String in subclass["guarded"]:
		if guarded[name]:
			node.set(name, guarded[name])
	# One variable's setter may change another, which the second pass puts back.
	for is_first_pass: bool in [true, false]:
		for at in values.size():
			var name: String = subclass["variables"][at]
			if (is_first_pass or not name in subclass["with_setter"]) and not is_same(node.get(name), values[at]):
				node.set(name, values[at])


## When Godot's editor reloads a script in the running game, a subclass must follow before it is next called.
func follow_reloads() -> void:
	for subclass: GDScript in _sources:
		var sources := _sources_of(subclass.get_base_script())
		if sources != _sources[subclass]:
			_sources[subclass] = sources
			subclass.reload(true)


func _compile(original: GDScript, kind: String) -> Variant:
	var methods := {}
	for method in original.get_script_method_list():
		methods.merge({method["name"]: method})
	var is_file := original.resource_path != "" and not "::" in original.resource_path
	if not _can_extend(original, methods):
		return null
	var base := original.resource_path if is_file else _copy_to_file(original)
	if base == "":
		return null
	var subclass := GDScript.new()
	subclass.source_code = _source_for(original, base, kind)
	if subclass.reload() != OK:
		return null
	_originals[subclass] = original
	_sources[subclass] = _sources_of(subclass.get_base_script())
	var variables := _variables_of(original, methods, is_file)
	variables["script"] = subclass
	return variables


## These are checked first, since a script that fails to compile stops a game that runs under Godot's debugger.
func _can_extend(original: GDScript, methods: Dictionary) -> bool:
	if methods.has("_init") and methods["_init"]["args"].size() > methods["_init"]["default_args"].size():
		return false
	for source: String in _sources_of(original):
		if _tick_that_awaits.search(source) != null:
			return false
	return _HOOKS.all(func(hook: String) -> bool: return methods.has(hook) and methods[hook]["args"].size() == 2)


## A script inside a scene cannot be extended by its path. Gives "" if a copy would not do either.
func _copy_to_file(original: GDScript) -> String:
	var source := original.source_code
	if source == "" or _tied_to_its_place.search(source) != null:
		return ""
	var path := _COPIES_FOLDER.path_join(source.md5_text() + ".gd")
	DirAccess.make_dir_recursive_absolute(_COPIES_FOLDER)
	var file := FileAccess.open(path, FileAccess.WRITE)
	if file == null:
		return ""
	file.store_string(source)
	file.close()
	return path


func _source_for(original: GDScript, base: String, kind: String) -> String:
	var source := _SOURCE.format({"quiet": _QUIET, "work": _NOTE_WORK if kind == Kinds.ACTION else ""})
	var defined: Array = original.get_script_method_list().map(func(method: Dictionary) -> String: return method["name"])
	for hook in _HOOKS:
		# A leaf's start and end do nothing unless a second script in its chain defines them.
		var is_empty := hook != "interrupt" and Kinds.is_leaf(kind) and defined.count(hook) == 1
		if hook != "tick" and not is_empty:
			source += _OTHER_HOOK.format({"quiet": _QUIET, "hook": hook, "note": _NOTE_HALT if hook == "interrupt" else ""})
	return source.format({"tool": "@tool\n" if original.is_tool() else "", "base": base.c_escape()})


func _sources_of(script: Script) -> Array:
	return Kinds.chain_of(script).map(func(one: Script) -> String: return one.source_code)


## The names of what a swap clears, the bases' first. Those `guarded` have a getter, which may need a ready node.
func _variables_of(original: GDScript, methods: Dictionary, is_file: bool) -> Dictionary:
	var found := {"variables": [], "guarded": [], "with_setter": {}}
	# Its setter has seeded Godot's random numbers, and must not do so again. Nothing else reads it.
	var seen := {"random_seed": true} if "randomized_composite.gd" in Kinds.files_of(original) else {}
	var chain := Kinds.chain_of(original)
	chain.reverse()
	for script in chain:
		for property in script.get_script_property_list():
			var name: String = property["name"]
			if property["usage"] & PROPERTY_USAGE_SCRIPT_VARIABLE == 0 or seen.has(name):
				continue
			seen[name] = true
			var is_stored: bool = property["usage"] & PROPERTY_USAGE_STORAGE != 0
			found["guarded" if is_file and not is_stored and methods.has("@%s_getter" % name) else "variables"].append(name)
			if methods.has("@%s_setter" % name):
				found["with_setter"][name] = true
	return found
