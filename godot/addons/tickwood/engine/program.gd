class_name TickwoodProgram
extends RefCounted
## A compiled project. It holds no agent's state, so any number of agents can share it.

const Reader := preload("project_reader.gd")
const Outliner := preload("outliner.gd")
const Inputs := preload("../nodes/input.gd")

const _MOST_PROBLEMS := 20
const _BOM_BYTES := 3

## By path.
static var _loaded: Dictionary = {}

## The project's JSON.
var text := ""
## The same for a program that was loaded and for all edits of it.
var origin := get_instance_id()
## In reading order.
var nodes: Array[TickwoodBehaviour] = []
var starting_values: Dictionary = {}
var reads_input := false

var _problems := PackedStringArray()
var _by_key: Dictionary = {}
var _methods_by_script: Dictionary = {}
var _seeds_given := 0


## The program is shared by all who ask for that file, until the file changes.
static func from_file(file: String) -> TickwoodProgram:
	var access := FileAccess.open(file, FileAccess.READ) if file != "" else null
	if access == null:
		var reason := "It cannot be opened: %s." % error_string(FileAccess.get_open_error())
		return _refused(reason if file != "" else "Its File property is empty.")
	if access.get_length() > Tickwood.MAX_FILE_BYTES:
		return _refused("It is larger than the limit of %d MB." % (Tickwood.MAX_FILE_BYTES >> 20))
	var bytes := access.get_buffer(access.get_length())
	var source := bytes.get_string_from_utf8()
	if bytes.size() - source.to_utf8_buffer().size() not in [0, _BOM_BYTES]:
		return _refused("It is not UTF-8 text. Save it as UTF-8.")
	if not _loaded.has(file) or _loaded[file].text != source:
		_loaded[file] = from_text(source)
	return _loaded[file]


static func from_text(source: String) -> TickwoodProgram:
	var reader := Reader.new()
	reader.read(source)
	if reader.error != "":
		return _refused(reader.error)
	var outliner := Outliner.new()
	outliner.outline(reader.trees, reader.entry)
	var program := TickwoodProgram.new()
	program.text = source
	program.nodes = outliner.nodes
	program.starting_values = reader.starting_values
	program._problems = PackedStringArray(outliner.problems.keys().slice(0, _MOST_PROBLEMS))
	for node in program.nodes:
		program._by_key[node.key] = node
		program.reads_input = program.reads_input or node is Inputs.Reading
	return program


static func _refused(reason: String) -> TickwoodProgram:
	var program := TickwoodProgram.new()
	program._problems.append(reason)
	return program


## All that stops the actor from running this program.
func problems_for(actor: Node) -> PackedStringArray:
	if actor == null:
		return _problems + PackedStringArray(["It has no actor: give it a parent, or set its Actor property."])
	return _problems + methods_for(actor).problems


func methods_for(actor: Node) -> TickwoodMethods:
	var script: Script = actor.get_script()
	var id := 0 if script == null else script.get_instance_id()
	if not _methods_by_script.has(id):
		_methods_by_script[id] = TickwoodMethods.new(nodes, script)
	return _methods_by_script[id]


func next_seed() -> int:
	_seeds_given += 1
	return _seeds_given


## This program's use of a node of another, or null if an edit removed it or made it into something else.
func counterpart(other: TickwoodBehaviour) -> TickwoodBehaviour:
	var found: TickwoodBehaviour = _by_key.get(other.key)
	if found == null or found.type != other.type or (found.type == "task" and found.name != other.name):
		return null
	return found
