extends "../live/base_roster.gd"
## The game's BeehaveTrees. Those of the same scripts in the same places share a program.

## By a shape's fingerprint.
var _origins: Dictionary = {}


func add(run: RefCounted) -> void:
	super(run)
	var fingerprint: int = run.shape.fingerprint()
	# Shapes past the limit can share the last program, since a tree is described again when it is watched.
	_origins.merge({fingerprint: mini(_origins.size() + 1, _MOST_PROGRAMS)})
	run.origin = _origins[fingerprint]
	if not _programs.has(run.origin):
		describe_as(run)


## Makes the program this very tree, with its own names and properties.
func describe_as(run: RefCounted) -> void:
	var origin := _origin_of(run)
	var account: String = run.shape.account()
	if not _programs.has(origin) or _programs[origin]["account"] != account:
		_programs[origin] = {"id": str(origin), "account": account}
		_offered.erase(origin)


func work_of(run: RefCounted) -> Array:
	return run.activity()


func _origin_of(run: RefCounted) -> int:
	return run.origin


func _name_of(run: RefCounted) -> String:
	var name: String = run.actor.name
	# Godot calls a second instance of a scene something like "@Node2D@8".
	if name.begins_with("@") and run.actor.scene_file_path != "":
		name = run.actor.scene_file_path.get_file().get_basename() + name.substr(name.rfind("@"))
	return name if run.tree.name == &"BeehaveTree" else "%s/%s" % [name, run.tree.name]


func _program_fields(origin: int) -> Dictionary:
	return {"dialect": "beehave", "project": _programs[origin]["account"]}
