class_name TickwoodProgram
extends RefCounted
## A compiled project. It holds no agent's state, so any number of agents can share it.

const Reader := preload("project_reader.gd")
const Outliner := preload("outliner.gd")
const Merger := preload("merger.gd")
const Keys := preload("keys.gd")
const Jumps := preload("jumps.gd")
const Inputs := preload("../nodes/input.gd")

const _MOST_PROBLEMS := 20
const _BOM_BYTES := 3

## By files and tree: the files' texts, and their program.
static var _loaded: Dictionary = {}
## By path.
static var _seeds_given: Dictionary = {}

## The JSON of one project, with all of the files in it and the tree that runs as its entry.
var text := ""
## The tree that was asked for, or "" for the project's entry.
var chosen_tree := ""
## The same for a program that was loaded and for all edits of it.
var origin := get_instance_id()
## In reading order.
var nodes: Array[TickwoodBehaviour] = []
## The root of each use of a tree.
var tree_roots: Array[TickwoodBehaviour] = []
var keys := Keys.new()
var jumps: Jumps
var reads_input := false

var _problems := PackedStringArray()
var _by_key: Dictionary = {}
var _methods_by_script: Dictionary = {}


## The program is shared by all who ask for that tree of those files, until one of them changes.
static func from_files(files: PackedStringArray, tree := "") -> TickwoodProgram:
	var sources := PackedStringArray()
	for file in files:
		var source: Variant = _read(file)
		if source is TickwoodValues.Fault:
			return _refused(source.message if sources.is_empty() else 'In "%s": %s' % [file, source.message])
		sources.append(source)
	var request := [files, tree]
	if not _loaded.has(request) or _loaded[request][0] != sources:
		_loaded[request] = [sources, from_text(sources[0], tree) if files.size() == 1 else _merged(files, sources, tree)]
	return _loaded[request][1]


static func from_text(source: String, tree := "") -> TickwoodProgram:
	var reader := Reader.new()
	reader.read(source)
	if reader.error != "":
		return _refused(reader.error)
	var outliner := Outliner.new()
	outliner.outline(reader.trees, reader.entry if tree == "" else tree)
	var program := TickwoodProgram.new()
	program.text = source
	if tree != "":
		reader.data["entry"] = tree
		program.text = TickwoodJson.of_data(reader.data)
	program.chosen_tree = tree
	program.nodes = outliner.nodes
	program.tree_roots = outliner.tree_roots
	program.keys = reader.keys
	program.jumps = Jumps.new(outliner.nodes) if outliner.problems.is_empty() else null
	program._problems = PackedStringArray(outliner.problems.keys().slice(0, _MOST_PROBLEMS))
	for node in program.nodes:
		program._by_key[node.key] = node
		program.reads_input = program.reads_input or node is Inputs.Reading
	return program


## Gives 1, 2, 3… to the agents of a file, whichever of its trees they run.
static func next_seed(file: String) -> int:
	_seeds_given[file] = _seeds_given.get(file, 0) + 1
	return _seeds_given[file]


## The file's text, or a Fault.
static func _read(file: String) -> Variant:
	var access := FileAccess.open(file, FileAccess.READ) if file != "" else null
	if access == null:
		var reason := "It cannot be opened: %s." % error_string(FileAccess.get_open_error())
		return TickwoodValues.Fault.new(reason if file != "" else "Its File property is empty.")
	if access.get_length() > Tickwood.MAX_FILE_BYTES:
		return TickwoodValues.Fault.new("It is larger than the limit of %d MB." % (Tickwood.MAX_FILE_BYTES >> 20))
	var bytes := access.get_buffer(access.get_length())
	var source := bytes.get_string_from_utf8()
	if bytes.size() - source.to_utf8_buffer().size() not in [0, _BOM_BYTES]:
		return TickwoodValues.Fault.new("It is not UTF-8 text. Save it as UTF-8.")
	return source


static func _merged(files: PackedStringArray, sources: PackedStringArray, tree: String) -> TickwoodProgram:
	var merger := Merger.new()
	for at in files.size():
		var reader := Reader.new()
		reader.read(sources[at])
		if reader.error != "":
			return _refused('In "%s": %s' % [files[at], reader.error])
		merger.add(files[at], reader.data)
	if not merger.problems.is_empty():
		return _refused("\n  ".join(merger.problems.slice(0, _MOST_PROBLEMS)))
	return from_text(TickwoodJson.of_data(merger.project), tree)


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


## This program's use of a node of another, or null if an edit removed it or made it into something else.
func counterpart(other: TickwoodBehaviour) -> TickwoodBehaviour:
	var found: TickwoodBehaviour = _by_key.get(other.key)
	if found == null or found.type != other.type or (found.type == "task" and found.name != other.name):
		return null
	return found
