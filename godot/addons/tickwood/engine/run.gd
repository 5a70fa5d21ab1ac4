class_name TickwoodRun
extends TickwoodTask
## All the state of one agent's run of a program. It is also the context that its tasks are handed.

signal logged(level: String, text: String)
signal program_changed

const Fields := preload("fields.gd")

## A node's progress is one of these, or else it is running, and the number's meaning is up to the node.
const IDLE := 0
## Set by a parent that must remember which children are done, and cleared by that parent.
const DONE := -1

var program: TickwoodProgram
var actor: Node
var methods: TickwoodMethods
## By node index, as are the next three.
var progress := PackedInt32Array()
## A time that the node keeps, in seconds.
var times := PackedFloat64Array()
## Another number that the node keeps.
var counts := PackedFloat64Array()
var task_states: Dictionary = {}
var controls := TickwoodControls.new()
## Set only while the editor watches this agent.
var reporter: TickwoodReporter
## The node at work. Nodes set it before they call a task, write or log.
var node := Tickwood.OUTSIDE
var status := Tickwood.Status.RUNNING
## True while a task may be on the call stack.
var is_busy := false

var _halt_is_due := false


func start(first: TickwoodProgram, performer: Node, first_seed: int) -> void:
	actor = performer
	random_state = first_seed
	clock = 0.0
	status = Tickwood.Status.RUNNING
	blackboard.merge(first.starting_values.duplicate(true))
	adopt(first)


func stop() -> void:
	halt()
	program = null
	program_changed.emit()


## Takes on a program with every node idle.
func adopt(next: TickwoodProgram) -> void:
	program = next
	methods = next.methods_for(actor)
	progress = PackedInt32Array()
	progress.resize(next.nodes.size())
	progress.fill(IDLE)
	times = PackedFloat64Array()
	times.resize(next.nodes.size())
	times.fill(0.0)
	counts = times.duplicate()
	task_states = {}
	program_changed.emit()


func tick(seconds: float) -> void:
	dt = seconds
	clock += seconds
	is_busy = true
	if program.reads_input:
		controls.sample_actions()
	if reporter != null:
		reporter.notice_writes(Tickwood.OUTSIDE, blackboard)
	status = program.nodes[0].tick(self)
	if program.reads_input:
		controls.forget_changes()
	node = Tickwood.OUTSIDE
	is_busy = false
	if _halt_is_due:
		halt()


func halt() -> void:
	_halt_is_due = is_busy
	if is_busy or program == null:
		return
	is_busy = true
	program.nodes[0].halt(self, Tickwood.OUTSIDE)
	is_busy = false
	_halt_is_due = false


func is_running(index: int) -> bool:
	return progress[index] > IDLE


## A missing key reads as null, and so does a freed object.
func read(name: String) -> Variant:
	return Fields.read(name, blackboard) if "." in name else TickwoodValues.living(blackboard.get(name))


func write(by: int, key: String, value: Variant) -> void:
	blackboard[key] = value
	if reporter != null:
		reporter.wrote(by, key, blackboard)


func say(index: int, level: String, text: String) -> void:
	node = index
	if reporter != null:
		reporter.said(index, level, text)
	logged.emit(level, text)
