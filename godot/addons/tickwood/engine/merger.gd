extends RefCounted
## Puts the trees, keys and tasks of several files together in the first, so that the editor can be sent one project.

const _KEY_FIELDS := {"value": null, "description": null, "type": null, "oneOf": null, "team": false}

var project: Dictionary = {}
var problems := PackedStringArray()

## By name, the file of each tree.
var _trees: Dictionary = {}
## By key, its file and its declaration.
var _keys: Dictionary = {}
var _ids: Dictionary = {}


## `added` is a project that the reader has accepted. It is changed, and becomes part of the whole.
func add(file: String, added: Dictionary) -> void:
	var trees: Array = added.get("trees", [])
	var keys: Array = added.get("blackboard", []).filter(_is_new_key.bind(file))
	for tree: Dictionary in trees:
		if _trees.get(tree["name"], file) != file:
			problems.append('The tree "%s" is defined in both "%s" and "%s".' % [tree["name"], _trees[tree["name"]], file])
		_trees[tree["name"]] = file
		_claim_ids(tree)
	if project.is_empty():
		project = added
		return
	project["version"] = maxf(project["version"], added["version"])
	project["trees"] = project.get("trees", []) + trees
	project["blackboard"] = project.get("blackboard", []) + keys
	var tasks := _objects(project, "tasks")
	var names := tasks.map(func(task: Dictionary) -> Variant: return task.get("name"))
	project["tasks"] = tasks + _objects(added, "tasks").filter(func(task: Dictionary) -> bool: return not task.get("name") in names)


func _is_new_key(declaration: Dictionary, file: String) -> bool:
	var key: String = declaration["key"]
	if not _keys.has(key) or _keys[key][0] == file:
		_keys[key] = [file, declaration]
		return true
	for field: String in _KEY_FIELDS:
		var usual: Variant = _KEY_FIELDS[field]
		if not TickwoodValues.equals(declaration.get(field, usual), _keys[key][1].get(field, usual)):
			problems.append('The key "%s" is declared differently in "%s" and "%s".' % [key, _keys[key][0], file])
			break
	return false


## Each file chose its ids alone, so one that is taken gets a number.
func _claim_ids(owner: Dictionary) -> void:
	if owner.get("id") is String:
		var wanted: String = owner["id"]
		var copy := 1
		while _ids.has(owner["id"]):
			copy += 1
			owner["id"] = "%s~%d" % [wanted, copy]
		_ids[owner["id"]] = true
	for field: String in ["root", "children", "loose"]:
		for inner: Dictionary in _objects(owner, field):
			_claim_ids(inner)


## The objects in a field, which the reader may not have checked.
func _objects(owner: Dictionary, field: String) -> Array:
	var found: Variant = owner.get(field)
	return (found if found is Array else [found]).filter(func(item: Variant) -> bool: return item is Dictionary)
