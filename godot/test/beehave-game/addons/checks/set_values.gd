extends SceneTree
## Writes JSON over values of the game's own types, and prints the results.


func _initialize() -> void:
	var tree: Node = load("res://addons/beehave/nodes/beehave_tree.gd").new()
	var board: RefCounted = load("res://addons/tickwood/beehave/board.gd").new(tree)
	for pair: Array in [
		[[] as Array[int], "[4, 5]"],
		[[Vector2.ZERO] as Array[Vector2], '[{"x": 0, "y": 0}, {"x": 3, "y": 4}]'],
		[PackedInt32Array([1, 2]), "[7]"],
		[[1] as Array[int], '["text"]'],
		[&"calm", '"angry"'],
		[{1: 1, "at": Vector2i.ZERO}, '{"1": 2, "at": {"x": 5, "y": 0}}'],
	]:
		tree.blackboard.set_value("key", pair[0])
		board.refresh()
		board.write("key", JSON.parse_string(pair[1]))
		print(var_to_str(tree.blackboard.get_value("key")), ";")
	tree.blackboard.free()
	tree.free()
	quit()
