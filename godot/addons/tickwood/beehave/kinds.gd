extends RefCounted
## Tells beehave's nodes by the file names of their scripts' bases, since a project may have renamed its classes.

const TREE := "tree"
const ACTION := "action"
const CONDITION := "condition"
## It has a tick, and none of beehave's scripts as a base, as a C# node does.
const FOREIGN := "foreign"

## By a script's instance id, so that scripts can still be freed.
static var _known: Dictionary = {}


## One of the constants, "composite" or "decorator"; or "" for a node that can be no part of a tree.
static func of(node: Node) -> String:
	var script: Script = node.get_script()
	if script == null:
		return ""
	var id := script.get_instance_id()
	if not _known.has(id):
		_known[id] = _of_files(files_of(script), node.has_method("tick"))
	return _known[id]


static func is_leaf(kind: String) -> bool:
	return kind == ACTION or kind == CONDITION


## The script, and then its bases.
static func chain_of(script: Script) -> Array[Script]:
	var chain: Array[Script] = []
	while script != null:
		chain.append(script)
		script = script.get_base_script()
	return chain


static func files_of(script: Script) -> Array:
	return chain_of(script).map(func(one: Script) -> String: return one.resource_path.get_file())


static func _of_files(files: Array, has_tick: bool) -> String:
	if files[-1] == "beehave_tree.gd":
		return TREE
	if files[-1] != "beehave_node.gd":
		return FOREIGN if has_tick else ""
	if "leaf.gd" in files:
		return CONDITION if files.size() > 2 and files[-3] == "condition.gd" else ACTION
	return "decorator" if "decorator.gd" in files else "composite"
