extends RefCounted
## What a project declares about its keys.

const Vectors := preload("vectors.gd")

const NOUNS := {"number": "a number", "bool": "true or false", "text": "text", "vector": "a vector", "list": "a list"}

var starting_values: Dictionary = {}
## The declarations that have a `type` or a `oneOf`, by key.
var typed: Dictionary = {}
var of_team: Array[String] = []


func declare(declaration: Dictionary) -> void:
	var key: String = declaration["key"]
	if declaration.has("type") or declaration.has("oneOf"):
		typed[key] = declaration
	if declaration.get("team", false):
		of_team.append(key)
	starting_values[key] = as_stored(key, declaration.get("value"))


## The value in the form that the key holds it in.
func as_stored(key: String, value: Variant) -> Variant:
	return Vectors.as_native(value) if value is Dictionary and typed.get(key, {}).get("type") == "vector" else value


## Why a key that is among [member typed] cannot hold the value, or "".
func misfit(key: String, value: Variant) -> String:
	var declaration: Dictionary = typed[key]
	if typeof(value) == TYPE_NIL:
		return ""
	if declaration.has("oneOf"):
		var is_text := TickwoodValues.is_text(value)
		if not is_text or not str(value) in declaration["oneOf"]:
			var found := "'%s'" % value if is_text else TickwoodValues.describe_type(value)
			return "\"%s\" holds one of '%s', not %s." % [key, "', '".join(declaration["oneOf"]), found]
	if not declaration.has("type") or _is_of(declaration["type"], value):
		return ""
	return '"%s" holds %s, not %s.' % [key, NOUNS[declaration["type"]], TickwoodValues.describe_type(value)]


static func _is_of(type: String, value: Variant) -> bool:
	if type == "vector":
		return not Vectors.parts_of(value).is_empty()
	return value is bool if type == "bool" else TickwoodValues.describe_type(value) == NOUNS[type]
