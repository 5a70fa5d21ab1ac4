extends SceneTree
## Answers each case of one JSON file, and writes the answers to another.


func _initialize() -> void:
	await process_frame
	var paths := OS.get_cmdline_user_args()
	var answers := []
	for case: Variant in JSON.parse_string(FileAccess.get_file_as_string(paths[0])):
		@warning_ignore("redundant_await")
		answers.append(await _answer(case))
	FileAccess.open(paths[1], FileAccess.WRITE).store_string(TickwoodJson.of_data(answers))
	quit()


func _answer(_case: Variant) -> Variant:
	return null


## A node in the scene tree, with a script of that code.
func add_actor(code: String) -> Node:
	var script := GDScript.new()
	script.source_code = code
	script.reload()
	var actor: Node = script.new()
	actor.name = "Actor"
	root.add_child(actor)
	return actor
