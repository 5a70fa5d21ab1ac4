@tool
class_name TickwoodAgent
extends Node
## Runs a Tickwood behaviour tree for one actor, whose methods are the tree's tasks.

## A log node ran, or an error made a node fail. The level is info, warning, error, break or fault.
signal logged(level: String, text: String)

enum TickMode { PHYSICS, MANUAL }

## The project, as exported from the Tickwood editor.
@export_file("*.json") var file := "":
	set(value):
		file = value
		notify_property_list_changed()
## Further projects, whose trees and keys are put together with those of [member file].
@export var libraries := PackedStringArray():
	set(value):
		libraries = value
		notify_property_list_changed()
## The name of the tree to run. Without it, the entry of [member file].
## After a change, the next tick starts that tree afresh.
@export var tree := "":
	set(value):
		if value != tree and (_run.program != null or load_error != ""):
			_load_is_due = true
			_update_processing()
		tree = value
## Agents with the same team name share their team keys, and hear each other's Send nodes.
@export var team := "":
	set(value):
		team = value
		_update_team()
## The node whose script has the tasks. Without it, this node's parent.
@export var actor: Node
## Physics ticks once in each physics step. With Manual, call [method tick].
@export var tick_mode := TickMode.PHYSICS:
	set(value):
		tick_mode = value
		_update_processing()
## Seeds the random nodes. With 0, a file's agents get 1, 2, 3…: each its own, and the same every game.
@export var random_seed := 0
## Lets the Tickwood editor on this computer watch and edit the tree. Release builds ignore it.
@export var live_link := false:
	set(value):
		live_link = value
		_update_link()
## The port that the editor is served on.
@export_range(1, 65535) var live_port := 7420:
	set(value):
		live_port = value
		_update_link()
## Saving the scene fills this in, so that an export of the scene takes the tree and the add-on along.
## Godot sees no dependency in a path or in a script's code.
@export var dependencies: Array[Resource] = []

## Shared by the tree, its tasks and the game. Loading adds the project's values for keys that it lacks.
var blackboard: Dictionary:
	get:
		return _run.current_board()
	set(value):
		_run.replace_board(value)
## Why the tree could not be loaded, or "".
var load_error := ""

var _run := TickwoodRun.new()
var _link: TickwoodLink
var _team: TickwoodTeam
var _load_is_due := false


func _init() -> void:
	_run.logged.connect(_on_logged)
	_run.program_changed.connect(_update_processing)


func _enter_tree() -> void:
	_update_link()


func _ready() -> void:
	if _run.program == null and not Engine.is_editor_hint():
		load_tree()
	_update_processing()


func _exit_tree() -> void:
	_leave_link()


func _physics_process(delta: float) -> void:
	tick(delta)


func _input(event: InputEvent) -> void:
	_run.controls.hear(event)


func _notification(what: int) -> void:
	if what == NOTIFICATION_EDITOR_PRE_SAVE:
		dependencies = _find_dependencies()
	elif what == NOTIFICATION_PREDELETE and _team != null:
		_team.release(self)
		_run.join(null)


func _validate_property(property: Dictionary) -> void:
	if property["name"] == "dependencies":
		property["usage"] |= PROPERTY_USAGE_READ_ONLY
	elif property["name"] == "libraries":
		property["hint"] = PROPERTY_HINT_TYPE_STRING
		property["hint_string"] = "%d/%d:*.json" % [TYPE_STRING, PROPERTY_HINT_FILE]
	elif property["name"] == "tree" and Engine.is_editor_hint():
		property["hint"] = PROPERTY_HINT_ENUM_SUGGESTION
		property["hint_string"] = ",".join(tree_names())


## Starts [member file] afresh. It happens by itself when the node is ready. If the tree cannot run,
## this reports all the reasons as one error, keeps them in [member load_error] and returns false.
func load_tree() -> bool:
	if _run.is_busy:
		push_error("Tickwood: a task cannot load its own agent's tree. Use load_tree.call_deferred().")
		return false
	_load_is_due = false
	_run.stop()
	var performer := actor if actor != null else get_parent()
	var program := TickwoodProgram.from_files(_files(), tree)
	var problems := program.problems_for(performer)
	load_error = ""
	if problems.is_empty():
		_run.start(program, performer, random_seed if random_seed != 0 else TickwoodProgram.next_seed(file))
	else:
		load_error = 'Tickwood: %s cannot run "%s".\n  %s' % [_place(), file, "\n  ".join(problems)]
		push_error(load_error)
	_update_team()
	_update_link()
	return problems.is_empty()


## Runs the tree once, [param dt] seconds after the tick before, and gives the root's status.
## It fails if no tree is loaded. While the editor holds the trees, it only gives the last status.
func tick(dt := 1.0 / 60.0) -> Tickwood.Status:
	if _load_is_due and not _run.is_busy:
		# The blackboard stays, and may hold times from now().
		var clock := _run.clock
		load_tree()
		_run.clock = clock
	if _run.program == null or not is_instance_valid(_run.actor):
		return Tickwood.Status.FAILED
	if not is_finite(dt) or dt < 0:
		push_error("Tickwood: dt must be 0 or more seconds, but is %s." % dt)
	elif _run.is_busy:
		push_error("Tickwood: a task cannot tick its own agent.")
	elif _link != null:
		_link.tick(_run, dt)
	else:
		return _run.tick(dt)
	return _run.status


## Interrupts the running tasks, so that the next tick starts from the root.
## Called from one of this agent's tasks, it takes effect at the end of that tick.
func halt() -> void:
	_run.halt()


## Posts an event to this agent, which sees it throughout the next tick that it begins.
## [method TickwoodTeam.send] posts to a whole team.
func send(event: String, value: Variant = null) -> void:
	_run.send(event, value)


## The trees that [member tree] can name.
func tree_names() -> PackedStringArray:
	var names := PackedStringArray()
	for path in _files():
		var reader := TickwoodProgram.Reader.new()
		reader.read(FileAccess.get_file_as_string(path) if FileAccess.file_exists(path) else "")
		for found: Dictionary in reader.trees if reader.error == "" else []:
			names.append(found["name"])
	return names


func _files() -> PackedStringArray:
	var files := PackedStringArray([file])
	for library in libraries:
		if library != "" and not library in files:
			files.append(library)
	return files


func _find_dependencies() -> Array[Resource]:
	# This script may be a subclass in another folder, but Tickwood is always the add-on's.
	var folder := (Tickwood as Script).resource_path.get_base_dir()
	var found: Array[Resource] = [load(folder.path_join("scripts.tres"))]
	for path in _files():
		if not path.begins_with("user://") and ResourceLoader.exists(path):
			found.append(load(path))
	return found


func _update_processing() -> void:
	set_physics_process((_run.program != null or _load_is_due) and tick_mode == TickMode.PHYSICS)
	set_process_input(_run.program != null and _run.program.reads_input)


## Godot makes the next scene before it frees the last, so an agent joins only once its tree is loaded.
func _update_team() -> void:
	var next := TickwoodTeam.enrol(team, self) if team != "" and _run.program != null else null
	if next == _team:
		return
	if _team != null:
		_team.release(self)
	_team = next
	_run.join(next)


func _update_link() -> void:
	_leave_link()
	if live_link and OS.is_debug_build() and is_inside_tree() and _run.program != null:
		_link = TickwoodLink.shared(get_tree(), live_port)
		_link.join(_run)


func _leave_link() -> void:
	if is_instance_valid(_link):
		_link.leave(_run)
	_link = null


func _place() -> String:
	return str(get_path()) if is_inside_tree() else "An agent"


func _on_logged(level: String, text: String) -> void:
	match level:
		"fault":
			push_error("Tickwood: %s: %s: %s" % [_place(), _run.program.nodes[_run.node].place, text])
		"error":
			push_error(text)
		"warning":
			push_warning(text)
		_:
			print(text)
	logged.emit(level, text)
