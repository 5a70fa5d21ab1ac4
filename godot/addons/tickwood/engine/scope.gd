extends RefCounted
## One use of a tree. Its parameters and locals are kept in the agent's blackboard, under names of their own.

const SEPARATOR := " › "

## By the name that the tree uses, the agent's key. That of a $key argument may be a path of fields.
var names: Dictionary = {}
## By name, the starting values of those that are not a caller's key.
var own: Dictionary = {}


## What a key's name, or a path of fields, means to the agent's blackboard.
func stored(name: String) -> String:
	var head := name.get_slice(".", 0)
	return names[head] + name.substr(head.length()) if names.has(head) else name


func add_own(title: String, name: String, value: Variant) -> void:
	names[name] = title + SEPARATOR + name
	own[name] = value


## A game may change a list or a dictionary in place, so each start gets its own.
func starting_value(name: String) -> Variant:
	var value: Variant = own[name]
	return value.duplicate(true) if value is Array or value is Dictionary else value
