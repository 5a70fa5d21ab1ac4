extends RefCounted
## Gives nodes a generated script that extends their own, and passes on the four calls by which parents run them.

const Awaits := preload("awaits.gd")
const Kinds := preload("kinds.gd")
const Variables := preload("variables.gd")

const _HOOKS: Array[String] = ["before_run", "tick", "after_run", "interrupt"]
const _RANDOM_FILES: Array[String] = ["selector_random.gd", "sequence_random.gd"]
const _COPIES_FOLDER := "user://tickwood"

## A project may treat these as errors. The parameters have no types, since it may have renamed `Blackboard`.
const _WARNINGS: Array[String] = [
	"untyped_declaration", "unsafe_call_argument", "unsafe_method_access", "return_value_discarded", "missing_await"
]

## `tickwood_run` is set only while the tree is watched or held. Otherwise a node just notes its result.
const _SOURCE := """{tool}extends "{base}"
var tickwood_run: RefCounted
var tickwood_index: int = -1
var tickwood_running: Dictionary = {}
var tickwood_worked: Array = [-1]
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
const _OTHER_HOOK := """func {hook}(tickwood_actor, tickwood_board):
	if not tickwood_run:
{note}		super(tickwood_actor, tickwood_board)
		return
	if not tickwood_run.skips(tickwood_index, "{hook}"):
		var tickwood_told: RefCounted = tickwood_run
		tickwood_told.entering(tickwood_index, "{hook}")
		super(tickwood_actor, tickwood_board)
		tickwood_told.left("{hook}", null)
"""
## A node that is being swapped has a parent, and has had its `_init`. A copy that the game makes has neither.
const _INIT := """func _init():
	if get_parent() == null:
		{call}
"""
## Restoring `random_seed` would seed Godot's random numbers again, and beehave's `_ready` randomizes them if it is 0.
const _SEEDED_READY := """var tickwood_is_seeded: bool = false
func _ready():
	if tickwood_is_seeded:
		_connect_children_changing_signals()
	else:
		super()
"""

## The indentation of a line that may be warned of. An annotation on a function does not reach its statements.
static var _line_with_call := RegEx.create_from_string("(?m)^(\\t*)(?=\\w.*\\()")
## A copy of the source in another folder would have other static variables, and find other files.
static var _tied_to_its_place := RegEx.create_from_string("static var|(?:load\\(|extends)\\s*[\"'](?!\\w+://)")

## By original script. Null if it cannot have one.
var _subclasses: Dictionary = {}
## By the generated script.
var _originals: Dictionary = {}
## The source of each script that a subclass extends, however distantly, as it was when last looked at.
var _sources: Dictionary = {}


class Subclass:
	var generated := GDScript.new()
	## The path that it extends.
	var base: String
	var kind: String
	var variables: Variables
	var awaits: Awaits
	var has_seed: bool
	var can_keep_seed: bool


func is_swapped(node: Node) -> bool:
	return _originals.has(node.get_script())


func original_of(node: Node) -> Script:
	var script: Script = node.get_script()
	if _originals.has(script):
		return _originals[script]
	# A scene that the game has saved has copies of the generated scripts.
	return script.get_base_script() if "\nvar tickwood_run:" in script.source_code else script


## A swap ends any `await` that the node has pending, so one that may have any is left alone.
func swap(node: Node) -> void:
	if is_swapped(node) or node.is_node_ready() or Kinds.of(node) == Kinds.FOREIGN:
		return
	var original: GDScript = original_of(node)
	if not _subclasses.has(original):
		_subclasses[original] = _create(original, Kinds.of(node))
	var subclass: Subclass = _subclasses[original]
	if subclass == null or (node.is_inside_tree() and subclass.awaits.may_follow("_enter_tree")):
		return
	var is_seeded: bool = subclass.has_seed and node.random_seed != 0
	if is_seeded and not subclass.can_keep_seed:
		return
	subclass.variables.change_script(node, subclass.generated)
	if is_seeded:
		node.tickwood_is_seeded = true


## When Godot's editor reloads a script in the running game, a subclass must follow before it is next called.
func follow_reloads() -> void:
	for script: Script in _sources:
		if script.source_code != _sources[script]:
			_sources[script] = script.source_code
			for original: GDScript in _originals.values():
				if script in Kinds.chain_of(original):
					_compile(_subclasses[original], original)


func _create(original: GDScript, kind: String) -> Subclass:
	if not _can_extend(original):
		return null
	var subclass := Subclass.new()
	var is_file := original.resource_path != "" and not "::" in original.resource_path
	subclass.base = original.resource_path if is_file else _copy_to_file(original)
	subclass.kind = kind
	if subclass.base == "" or not _compile(subclass, original):
		return null
	_originals[subclass.generated] = original
	for script in Kinds.chain_of(subclass.generated.get_base_script()):
		_sources.merge({script: script.source_code})
	return subclass


func _compile(subclass: Subclass, original: GDScript) -> bool:
	var methods := _methods_of(original)
	var files := Kinds.files_of(original)
	subclass.has_seed = "randomized_composite.gd" in files
	subclass.can_keep_seed = files[0] in _RANDOM_FILES and methods.has("_connect_children_changing_signals")
	subclass.variables = Variables.new(original, methods, "random_seed" if subclass.has_seed else "")
	subclass.awaits = Awaits.new(original)
	subclass.generated.source_code = _source_for(subclass, original, methods)
	return subclass.generated.reload(true) == OK


## These are checked first, since a script that fails to compile stops a game that runs under Godot's debugger.
func _can_extend(original: GDScript) -> bool:
	var awaits := Awaits.new(original)
	if awaits.is_in("tick") or awaits.may_follow("_init"):
		return false
	var methods := _methods_of(original)
	return _HOOKS.all(func(hook: String) -> bool: return methods.has(hook) and methods[hook]["args"].size() == 2)


## By name. An override hides its base's.
func _methods_of(script: GDScript) -> Dictionary:
	var methods := {}
	for method in script.get_script_method_list():
		methods.merge({method["name"]: method})
	return methods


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


func _source_for(subclass: Subclass, original: GDScript, methods: Dictionary) -> String:
	var source := _SOURCE.format({"work": _NOTE_WORK if subclass.kind == Kinds.ACTION else ""})
	var defined: Array = original.get_script_method_list().map(func(method: Dictionary) -> String: return method["name"])
	for hook in _HOOKS:
		# A leaf's start and end do nothing unless a second script in its chain defines them.
		var is_empty := hook != "interrupt" and Kinds.is_leaf(subclass.kind) and defined.count(hook) == 1
		if hook != "tick" and not is_empty:
			source += _OTHER_HOOK.format({"hook": hook, "note": _NOTE_HALT if hook == "interrupt" else ""})
	if methods.has("_init"):
		var needs_arguments: bool = methods["_init"]["args"].size() > methods["_init"]["default_args"].size()
		source += _INIT.format({"call": "pass" if needs_arguments else "super()"})
	if subclass.can_keep_seed:
		source += _SEEDED_READY
	var known := _WARNINGS.filter(func(name: String) -> bool: return ProjectSettings.has_setting("debug/gdscript/warnings/" + name))
	source = _line_with_call.sub(source, '$1@warning_ignore("%s") ' % '", "'.join(known), true)
	return source.format({"tool": "@tool\n" if original.is_tool() else "", "base": subclass.base.c_escape()})
