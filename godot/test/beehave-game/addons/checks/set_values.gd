extends SceneTree
## Prints what JSON becomes in place of values of the game's own types.

const TypedValues := preload("res://addons/tickwood/live/typed_values.gd")


func _initialize() -> void:
	for pair: Array in [
		[[] as Array[int], "[4, 5]"],
		[[Vector2.ZERO] as Array[Vector2], '[{"x": 0, "y": 0}, {"x": 3, "y": 4}]'],
		[PackedInt32Array([1, 2]), "[7]"],
		[[1] as Array[int], '["text"]'],
		[&"calm", '"angry"'],
		[{1: 1, "at": Vector2i.ZERO}, '{"1": 2, "at": {"x": 5, "y": 0}}'],
	]:
		print(var_to_str(TypedValues.like(pair[0], JSON.parse_string(pair[1]))), ";")
	quit()
