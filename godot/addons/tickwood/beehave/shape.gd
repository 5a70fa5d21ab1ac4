extends RefCounted
## A BeehaveTree's nodes as they stand, in pre-order. The tree itself is the first.

const Kinds := preload("kinds.gd")
const Subclasses := preload("subclasses.gd")

const _PORT_TYPES: Array[int] = [TYPE_BOOL, TYPE_INT, TYPE_FLOAT, TYPE_STRING, TYPE_STRING_NAME, TYPE_VECTOR2, TYPE_VECTOR3]

var nodes: Array[Node] = []
## By node index, as are the next five. The tree's is -1.
var parents := PackedInt32Array()
## The nearest node above that can be watched.
var watched_parents := PackedInt32Array()
## The index just past the node's branch.
var ends := PackedInt32Array()
var kinds := PackedStringArray()
var scripts: Array[Script] = []
## The indexes of the nodes that could not be given a subclass.
var unwatched: Array[int] = []

var _task_names: Dictionary = {}


func _init(tree: Node, subclasses: Subclasses) -> void:
	_add(tree, -1, subclasses)


static func children_of(node: Node) -> Array[Node]:
	if Kinds.is_leaf(Kinds.of(node)):
		return []
	return node.get_children().filter(func(child: Node) -> bool: return not Kinds.of(child) in ["", Kinds.TREE])


## A tick is seen, and can be skipped, only in the tree's first child.
func can_hold() -> bool:
	return nodes.size() > 1 and not 1 in unwatched


## The same for trees of the same scripts in the same places.
func fingerprint() -> int:
	return [parents, scripts].hash()


## What the editor calls a leaf: a task by its script, and one of beehave's own by its node.
func task_name(index: int) -> String:
	if not _task_names.has(index):
		var path := scripts[index].resource_path
		var name := path.get_file().get_basename()
		if "::" in path or name == "" or "beehave/nodes/" in path:
			name = scripts[index].resource_name if scripts[index].resource_name != "" else String(nodes[index].name)
		_task_names[index] = name
	return _task_names[index]


## The JSON text that the editor reads the tree from.
func account() -> String:
	var tree := nodes[0]
	var scene := tree.scene_file_path if tree.scene_file_path != "" or tree.owner == null else tree.owner.scene_file_path
	var plugin := ConfigFile.new()
	plugin.load(Kinds.chain_of(scripts[0])[-1].resource_path.get_base_dir().get_base_dir().path_join("plugin.cfg"))
	var version := str(plugin.get_value("plugin", "version", ""))
	return TickwoodJson.of_data({"scene": scene, "version": version, "nodes": range(nodes.size()).map(_describe)})


func _add(node: Node, parent: int, subclasses: Subclasses) -> void:
	var index := nodes.size()
	nodes.append(node)
	parents.append(parent)
	watched_parents.append(watched_parents[parent] if parent in unwatched else parent)
	ends.append(0)
	kinds.append(Kinds.of(node))
	scripts.append(subclasses.original_of(node))
	if index > 0 and not subclasses.is_swapped(node):
		unwatched.append(index)
	for child in children_of(node):
		_add(child, index, subclasses)
	ends[index] = nodes.size()


func _describe(index: int) -> Dictionary:
	var node := nodes[index]
	var script := scripts[index]
	var ports := []
	for property in script.get_script_property_list():
		if property["usage"] & PROPERTY_USAGE_STORAGE != 0 and property["type"] in _PORT_TYPES:
			var text := var_to_str(node.get(property["name"]))
			if text.length() <= TickwoodJson.MAX_VALUE_LENGTH:
				ports.append([property["name"], text])
	var described := {
		"parent": parents[index],
		"name": node.name,
		"kind": kinds[index],
		"script": script.resource_path,
		"scriptName": script.resource_name,
		"ports": ports,
	}
	var parent := node.get_parent()
	if index > 0 and "_weights" in parent and parent.get("use_weights") and parent._weights.has(node.name):
		described["weight"] = parent._weights[node.name]
	return described
