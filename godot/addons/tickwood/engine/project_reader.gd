extends RefCounted
## Checks the shape of a project's JSON, and takes from it only what runs.

const Keys := preload("keys.gd")

const KINDS := ["int", "float", "bool", "string", "enum", "key"]

const _VERSION := 2
const _INT_LIMIT := 2147483648.0

## The first thing that is wrong, or "".
var error := ""
## The whole JSON.
var data: Dictionary = {}
## Each node in them has an id, args and children.
var trees: Array = []
## The name of the tree that runs, or null for the default.
var entry: Variant = null
var keys := Keys.new()

var _ids: Dictionary = {}
## Each is a node and the id that it gets if that is free.
var _unnamed: Array[Array] = []
var _position := 0
var _count := 0


## As the file tags it, or "" for what is no argument.
static func kind_of(argument: Variant) -> String:
	if argument is String:
		return "string"
	if argument is bool:
		return "bool"
	if not argument is Dictionary or argument.size() != 1:
		return ""
	var kind: String = argument.keys()[0]
	var value: Variant = argument[kind]
	match kind:
		"int":
			return kind if value is float and value == floorf(value) and absf(value + 0.5) < _INT_LIMIT else ""
		"float":
			return kind if value is float and is_finite(value) else ""
		"enum", "key":
			return kind if value is String else ""
	return ""


static func value_of(argument: Variant) -> Variant:
	if not argument is Dictionary:
		return argument
	return int(argument["int"]) if argument.has("int") else argument.values()[0]


func read(text: String) -> void:
	var json := JSON.new()
	if json.parse(text) != OK:
		_fail("It is not JSON: %s, near line %d." % [json.get_error_message(), json.get_error_line() + 1])
	elif _has_header(json.data):
		data = json.data
		_read_project(data)


func _has_header(project: Variant) -> bool:
	if not project is Dictionary or not is_same(project.get("format"), "tickwood"):
		return _fail('This JSON is not a Tickwood project: it has no "format": "tickwood".')
	var version: Variant = project.get("version")
	if version is float and version > _VERSION:
		return _fail("The file has version %d, and this add-on reads up to version %d. Update the add-on." % [version, _VERSION])
	if not is_same(version, 1.0) and not is_same(version, float(_VERSION)):
		return _fail('The version is missing or not valid: write "version": 1.')
	if not is_same(project.get("dialect", "core"), "core"):
		return _fail('The dialect "%s" is not supported: it must be "core".' % [project["dialect"]])
	if not _list(project, "scripts", "").is_empty():
		return _fail("This file is only the companion of some scripts. Use Export JSON in the editor.")
	return true


func _read_project(project: Dictionary) -> void:
	entry = project.get("entry")
	_insist(entry == null or entry is String, "entry", "text")
	trees = _list(project, "trees", "")
	for at in trees.size():
		var tree: Variant = trees[at]
		if not _insist(tree is Dictionary and tree.get("name") is String, "trees[%d]" % at, 'a tree with a "name"'):
			return
		_read_own_keys(tree, "trees[%d]." % at)
		_position = 0
		if tree.get("root") != null:
			_read_node(tree["root"], tree["name"], "trees[%d].root" % at, 1)
	for pair in _unnamed:
		var id: String = pair[1]
		var copy := 1
		while _ids.has(id):
			copy += 1
			id = "%s~%d" % [pair[1], copy]
		pair[0]["id"] = id
		_ids[id] = true
	for declared: Variant in _list(project, "blackboard", ""):
		if _is_key(declared, "blackboard") and _has_sound_type(declared, "$%s: " % declared["key"]):
			keys.declare(declared)


func _is_key(declared: Variant, path: String) -> bool:
	if not _insist(declared is Dictionary and declared.get("key") is String, path, 'objects with a "key"'):
		return false
	var limit := "nested no deeper than the limit of %d levels" % Tickwood.MAX_VALUE_NESTING
	return _insist(_nests_within(declared.get("value"), Tickwood.MAX_VALUE_NESTING), "$" + declared["key"], limit)


func _has_sound_type(declared: Dictionary, path: String) -> bool:
	_insist(Keys.NOUNS.has(declared.get("type", "text")), path + "type", "one of " + ", ".join(Keys.NOUNS.keys()))
	_insist(_list(declared, "oneOf", path).all(TickwoodValues.is_text), path + "oneOf", "a list of texts")
	_insist(declared.get("team", false) is bool, path + "team", "true or false")
	return error == ""


func _read_own_keys(tree: Dictionary, path: String) -> void:
	for parameter: Variant in _list(tree, "parameters", path):
		var is_sound: bool = parameter is Dictionary and parameter.get("name") is String and parameter.get("kind") in KINDS
		if _insist(is_sound, path + "parameters", 'objects with a "name", and a "kind" of ' + ", ".join(KINDS)):
			_insist(kind_of(parameter.get("default", "")) != "", path + "parameters: a default", "an argument")
	for local: Variant in _list(tree, "locals", path):
		_is_key(local, path + "locals")


func _read_node(node: Variant, tree_name: String, path: String, depth: int) -> bool:
	_position += 1
	_count += 1
	if depth > Tickwood.MAX_NESTING:
		return _fail('The tree "%s" is nested deeper than the limit of %d levels.' % [tree_name, Tickwood.MAX_NESTING])
	if _count > Tickwood.MAX_NODES:
		return _fail("The project has more than the limit of %d nodes." % Tickwood.MAX_NODES)
	if not _insist(node is Dictionary and node.get("type") is String, path, 'a node with a "type"'):
		return false
	for field: String in ["id", "name", "label"]:
		_insist(node.get(field, "") is String, path + "." + field, "text")
	_insist(node.get("disabled", false) is bool, path + ".disabled", "true or false")
	if not node.has("id"):
		_unnamed.append([node, "%s.%d" % [tree_name, _position]])
	elif _ids.has(node["id"]):
		_fail('The id "%s" is used more than once. Change it, or leave it out.' % [node["id"]])
	else:
		_ids[node["id"]] = true
	node["args"] = _list(node, "args", path + ".")
	for argument: Variant in node["args"]:
		if kind_of(argument) == "":
			var forms := 'text, true, false, {"int": 3}, {"float": 0.5}, {"enum": "Type.Member"} or {"key": "name"}'
			return _fail("Each of %s.args must be %s." % [path, forms])
	node["children"] = _list(node, "children", path + ".")
	for at: int in node["children"].size():
		if not _read_node(node["children"][at], tree_name, "%s.children[%d]" % [path, at], depth + 1):
			break
	return error == ""


func _nests_within(value: Variant, levels: int) -> bool:
	if not (value is Array or value is Dictionary):
		return true
	var items: Array = value if value is Array else value.values()
	return levels > 0 and items.all(_nests_within.bind(levels - 1))


func _list(owner: Dictionary, field: String, path: String) -> Array:
	var list: Variant = owner.get(field, [])
	return list if _insist(list is Array, path + field, "a list") else []


func _insist(holds: bool, path: String, wanted: String) -> bool:
	return holds or _fail("%s must be %s." % [path, wanted])


func _fail(message: String) -> bool:
	if error == "":
		error = message
	return false
