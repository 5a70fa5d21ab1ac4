extends RefCounted
## Carries the variables of one script's nodes over a change of script, which clears them.

const Kinds := preload("kinds.gd")

const _BORROWED_PATH := "res://tickwood_script_in_memory.gd"

static var _made_in_place := RegEx.create_from_string("(?m)^var (\\w+)[^=\\n]*=.*\\.(?:new|instantiate)\\(\\)\\s*(?:#.*)?$")

## The bases' first.
var _names: Array[String] = []
var _with_setter: Dictionary = {}
var _with_getter: Dictionary = {}
## Those whose initial expression makes an object.
var _making: Array[String] = []


func _init(script: GDScript, methods: Dictionary, left_out: String) -> void:
	var chain := Kinds.chain_of(script)
	chain.reverse()
	for one in chain:
		for found in _made_in_place.search_all(one.source_code):
			_making.append(found.get_string(1))
		for property in one.get_script_property_list():
			var name: String = property["name"]
			if property["usage"] & PROPERTY_USAGE_SCRIPT_VARIABLE == 0 or name in _names or name == left_out:
				continue
			_names.append(name)
			if methods.has("@%s_setter" % name):
				_with_setter[name] = true
			if methods.has("@%s_getter" % name):
				_with_getter[name] = true


func change_script(node: Node, script: GDScript) -> void:
	var values := _names.map(_read.bind(node))
	var children := node.get_children(true)
	node.set_script(script)
	# The initial expressions have run again.
	for child in node.get_children(true):
		if not child in children:
			child.free()
	var spares := _making.map(_read.bind(node))
	# One variable's setter may change another, which the second pass puts back.
	for is_first_pass: bool in [true, false]:
		for at in values.size():
			var name := _names[at]
			if (is_first_pass or not name in _with_setter) and not is_same(_read(name, node), values[at]):
				node.set(name, values[at])
	for spare: Variant in spares:
		if is_instance_valid(spare) and spare is Node and not values.any(func(value: Variant) -> bool: return is_same(value, spare)):
			spare.free()


## A getter may need a ready node, or give something other than what is stored.
func _read(name: String, node: Node) -> Variant:
	if not name in _with_getter:
		return node.get(name)
	var script: GDScript = node.get_script()
	var path := script.resource_path
	if path.begins_with("res://") and not "::" in path:
		return inst_to_dict(node)[name]
	# Only `inst_to_dict` passes by getters, and it refuses a script that is not a file of the project.
	script.resource_path = _BORROWED_PATH
	var value: Variant = inst_to_dict(node)[name]
	script.resource_path = path
	return value
