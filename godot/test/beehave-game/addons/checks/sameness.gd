extends SceneTree
## Prints what a change of script could disturb. Godot gives no warnings in this folder.

const _NODES := "res://addons/beehave/nodes/"

var _autoload: Node


func _initialize() -> void:
	_autoload = root.get_node("TickwoodBeehave")
	if OS.get_cmdline_user_args().has("without"):
		_autoload.free()
	await process_frame
	seed(1)
	var stateful: Node = _new("stateful.gd")
	stateful.is_on = false
	stateful.speed = 3.0
	var first := _tree(_new(_NODES + "composites/sequence_reactive.gd"), [stateful])
	await _run(first)
	var copy := stateful.duplicate()
	print(copy.number)
	copy.free()
	var waiting := _tree(_new(_NODES + "composites/sequence_reactive.gd"), [_new("waits_in_init.gd"), _new("waits_on_entry.gd")])
	await _run(waiting, _new("waits_on_entry.gd"))
	for file: String in [_NODES + "composites/sequence_random.gd", "own_random.gd"]:
		var random := _new(file)
		random.random_seed = 7
		randi()
		await _run(_tree(random, []))
	var scene := PackedScene.new()
	scene.pack(first)
	ResourceSaver.save(scene, "user://saved.tscn")
	await _run(load("user://saved.tscn").instantiate())
	quit()


func _new(path: String) -> Node:
	return load(path if path.is_absolute_path() else "res://addons/checks/" + path).new()


func _tree(top: Node, leaves: Array[Node]) -> Node:
	var tree := _new(_NODES + "beehave_tree.gd")
	tree.process_mode = Node.PROCESS_MODE_DISABLED
	tree.add_child(top)
	top.owner = tree
	for leaf in leaves:
		top.add_child(leaf)
		leaf.owner = tree
	return tree


func _run(tree: Node, late: Node = null) -> void:
	root.add_child(tree)
	if late != null:
		tree.get_child(0).add_child(late)
	await process_frame
	await process_frame
	tree.tick()
	print(randi())
	if is_instance_valid(_autoload):
		print("Unwatched ", _autoload.get_child(0)._runs[tree].shape.unwatched)
