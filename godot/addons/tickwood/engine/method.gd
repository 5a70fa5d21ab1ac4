class_name TickwoodMethod
extends RefCounted
## A method of an actor's script. It takes a node's arguments, after the TickwoodTask if it wants that.

const Vectors := preload("vectors.gd")

var name: StringName
var takes_task := false

## Those after the task, as Godot describes them.
var _parameters: Array
var _required: int


func _init(description: Dictionary) -> void:
	name = description["name"]
	_parameters = description["args"]
	if not _parameters.is_empty():
		var first: Dictionary = _parameters[0]
		var is_untyped_task: bool = first["type"] == TYPE_NIL and first["name"] in ["task", "_task"]
		takes_task = is_untyped_task or first["class_name"] == &"TickwoodTask"
	_parameters = _parameters.slice(int(takes_task))
	_required = _parameters.size() - description["default_args"].size()


## Why the method cannot take these arguments, or "". The types at the `unknown` positions are not judged.
func misfit(values: Array, unknown: Dictionary = {}) -> String:
	# With the task in hand, it can read further arguments there.
	if values.size() < _required or (values.size() > _parameters.size() and not takes_task):
		var takes := TickwoodValues.counted(_parameters.size(), "argument")
		return "%s takes %s, but the node has %d." % [name, takes, values.size()]
	for at in mini(values.size(), _parameters.size()):
		if not unknown.has(at) and not _suits(values[at], _parameters[at]["type"]):
			var wanted := type_string(_parameters[at]["type"])
			var found := TickwoodValues.describe_type(values[at])
			if Vectors.is_native(values[at]):
				found = type_string(typeof(values[at]))
			return "%s takes %s for argument %d, but gets %s." % [name, wanted, at + 1, found]
	return ""


## Whether it takes nothing but, at most, the task.
func takes_no_arguments() -> bool:
	return _parameters.is_empty()


## The same list, with Godot's own vectors where the method asks for those.
func converted(values: Array) -> Array:
	for at in mini(values.size(), _parameters.size()):
		if _parameters[at]["type"] == TYPE_VECTOR2 or _parameters[at]["type"] == TYPE_VECTOR3:
			values[at] = Vectors.as_native(values[at])
	return values


func invoke(run: TickwoodRun, values: Array) -> Variant:
	return run.actor.callv(name, [run] + values.slice(0, _parameters.size()) if takes_task else values)


func _suits(value: Variant, type: int) -> bool:
	match type:
		TYPE_NIL:
			return true
		TYPE_INT, TYPE_FLOAT:
			return TickwoodValues.is_number(value)
		TYPE_STRING, TYPE_STRING_NAME, TYPE_NODE_PATH:
			return TickwoodValues.is_text(value) or value is NodePath
		TYPE_OBJECT:
			return value is Object or typeof(value) == TYPE_NIL
	return typeof(value) == type
