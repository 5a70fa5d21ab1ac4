class_name TickwoodLink
extends "base_link.gd"
## The live link of the add-on's own agents, shared by all that ask for it.

const Roster := preload("roster.gd")

static var _by_port: Dictionary = {}


static func shared(tree: SceneTree, port: int) -> TickwoodLink:
	if not is_instance_valid(_by_port.get(port)):
		_by_port[port] = TickwoodLink.new(port)
		tree.root.add_child.call_deferred(_by_port[port], false, Node.INTERNAL_MODE_BACK)
	return _by_port[port]


func _init(port: int) -> void:
	super(port, Roster.new())
	name = "TickwoodLink"


func join(run: TickwoodRun) -> void:
	_roster.add(run)


## Ticks the run, unless the editor holds the trees.
func tick(run: TickwoodRun, dt: float) -> void:
	if _is_held:
		run.controls.forget_changes()
		return
	run.tick(dt)
	if run == _watched:
		report_tick(dt)


func _watching_fields() -> Dictionary:
	return {"running": range(_watched.progress.size()).filter(_watched.is_running)}


func _obey(message: Dictionary) -> void:
	match message.get("type"):
		"send" when _watched != null:
			_watched.send(message["event"], message.get("value"))
		"edit":
			_edit(message["program"], message["project"])
		_:
			super(message)


func _edit(program: String, project: String) -> void:
	var before: TickwoodProgram = null if _watched == null else _watched.program
	var refusal: String = _roster.edit(program, project)
	if refusal != "":
		_connection.send({"type": "refused", "message": TickwoodJson.clip(refusal, TickwoodJson.MAX_VALUE_LENGTH)})
		return
	var is_affected: bool = _watched != null and _watched.program != before
	if is_affected:
		_send_events()
		# They name nodes by their old indexes.
		_watched.reporter.set_stops([])
	_roster.announce(_connection)
	if is_affected:
		_send_watching()
