class_name TickwoodMethods
extends RefCounted
## Finds a program's tasks among the methods of an actor's script. Godot's own methods never count,
## so a task named Hide or Free cannot call one by accident.

const Kind := preload("jumps.gd").Kind

static var _word_start := RegEx.create_from_string("(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])")
static var _word := RegEx.create_from_string("[\\p{L}\\p{Mn}\\p{Mc}\\p{Nd}]+")

## By node index. Null for a node that is no task.
var ticks: Array[TickwoodMethod] = []
## By node index. Null where there is no halt method.
var halts: Array[TickwoodMethod] = []
## By node index: the name of each task's method, and how the run's loop does each node.
var names: Array[StringName] = []
var kinds := PackedInt32Array()
var problems := PackedStringArray()

var _declared: Dictionary = {}
var _base_type: StringName
## The task that each method in use serves.
var _tasks_by_method: Dictionary = {}


## The editor's skeletons follow the same rule. Godot's own differs from version to version.
static func snake_case(name: String) -> String:
	var words := PackedStringArray()
	for found in _word.search_all(_word_start.sub(name, " ", true)):
		words.append(found.get_string())
	var snake := "_".join(words)
	for capital in range(KEY_A, KEY_Z + 1):
		snake = snake.replace(char(capital), char(capital).to_lower())
	return snake


func _init(nodes: Array[TickwoodBehaviour], script: Script) -> void:
	_base_type = &"Node" if script == null else script.get_instance_base_type()
	# A script's own methods are listed before those that they override.
	for description: Dictionary in [] if script == null else script.get_script_method_list():
		_declared.merge({str(description["name"]): description})
	ticks.resize(nodes.size())
	halts.resize(nodes.size())
	names.resize(nodes.size())
	var found := {}
	var missing := PackedStringArray()
	for node in nodes:
		kinds.append(node.kind)
		if node.type != "task" or node.name == "":
			continue
		if not found.has(node.name):
			found[node.name] = _find(node.name)
			if found[node.name][0] == null:
				missing.append("%s for %s" % [_usual_name(node.name), node.name])
		ticks[node.index] = found[node.name][0]
		halts[node.index] = found[node.name][1]
		var method := ticks[node.index]
		if method == null:
			continue
		names[node.index] = method.name
		if method.takes_no_arguments() and not method.takes_task:
			kinds[node.index] = Kind.BARE_TASK
		elif method.takes_no_arguments() and node.scope.names.is_empty():
			kinds[node.index] = Kind.CONTEXT_TASK
		var misfit := method.misfit(node.args, node.key_types)
		if misfit != "" and not problems.has(node.place + ": " + misfit):
			problems.append(node.place + ": " + misfit)
	if not missing.is_empty():
		problems.append("The actor's script lacks these methods: %s." % ", ".join(missing))


## The tasks that the program uses, and a name for each other public method that could be one.
func task_names() -> Array:
	var tasks := _tasks_by_method.values()
	for name: String in _declared:
		if _tasks_by_method.has(StringName(name)) or not _could_be_task(_declared[name]):
			continue
		for task: String in [name.trim_prefix("task_").to_pascal_case(), name.trim_prefix("task_")]:
			var method := _method_of(task)
			if task != "" and method != null and method.name == name:
				tasks.append(task)
				break
	return tasks


## Godot names a property's accessors with "@", and gives a method without a result no type and no flag.
func _could_be_task(description: Dictionary) -> bool:
	var name: String = description["name"]
	if name[0] in ["_", "@"] or ClassDB.class_has_method(_base_type, name):
		return false
	var result: Dictionary = description["return"]
	if result["type"] == TYPE_NIL:
		return result["usage"] & PROPERTY_USAGE_NIL_IS_VARIANT != 0
	if result["type"] == TYPE_INT:
		return name.begins_with("task_") or result["class_name"] == &"Tickwood.Status"
	return result["type"] == TYPE_BOOL


func _method_of(task: String) -> TickwoodMethod:
	return _first_of([_usual_name(task), task, snake_case(task), task.to_snake_case()])


## The task's method and its halt method, either of which may be null.
func _find(task: String) -> Array[TickwoodMethod]:
	var method := _method_of(task)
	var halt := _first_of(["_on_%s_halted" % snake_case(task), "_on_%s_halted" % task.to_snake_case()])
	if method != null:
		if _tasks_by_method.has(method.name):
			var clash := [_tasks_by_method[method.name], task, method.name]
			problems.append('The tasks "%s" and "%s" would both call %s. Rename one.' % clash)
		_tasks_by_method[method.name] = task
	if halt != null and not halt.takes_no_arguments():
		problems.append("%s must take nothing, or only the TickwoodTask." % halt.name)
	return [method, halt]


func _usual_name(task: String) -> String:
	return "task_" + snake_case(task)


func _first_of(names: Array[String]) -> TickwoodMethod:
	for name in names:
		if _declared.has(name):
			return TickwoodMethod.new(_declared[name])
	return null
