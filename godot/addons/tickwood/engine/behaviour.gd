class_name TickwoodBehaviour
extends RefCounted
## One use of a node in a program. All agents share it, so it keeps its state in the run that it is handed.

const Scope := preload("scope.gd")
const Kind := preload("jumps.gd").Kind

const RUNNING := Tickwood.Status.RUNNING
const SUCCEEDED := Tickwood.Status.SUCCEEDED
const FAILED := Tickwood.Status.FAILED

const _ROUNDING_ALLOWANCE := 1e-9

## Its place in reading order.
var index := 0
## The references that lead to it, then its id. An edit keeps it.
var key := ""
var type := ""
## The task that it calls, or the tree that it runs.
var name := ""
## What the editor's list of agents calls it, if it is a leaf.
var title := ""
## How messages name it.
var place := ""
var parent_index := -1
var children: Array[TickwoodBehaviour] = []
## The arguments' values. For a $key, that is the key's name in the agent's blackboard.
var args: Array = []
## For each $key argument, by position: what its value must be, or "" if anything will do.
var key_types: Dictionary = {}
## For each $key argument, by position: its name as the tree writes it.
var key_names: Dictionary = {}
## The parameters and locals of this use of its tree.
var scope: Scope
var kind := Kind.OTHER
## By the position of their argument.
var expressions: Array[TickwoodExpression] = []
## The key or path of fields that it writes, in the agent's blackboard.
var written_key := ""


## Whether a sum of frame times has reached a duration: sixty frames of 1/60 s make a second.
static func has_elapsed(elapsed: float, duration: float) -> bool:
	return elapsed >= duration - _ROUNDING_ALLOWANCE


## Called once the arguments and children are known. Gives what is wrong with them, or "".
func prepare() -> String:
	return ""


## For [method prepare]: compiles the expression at that position. Gives what is wrong with it, or "".
func compile(position: int, scored := -1) -> String:
	expressions.resize(args.size())
	expressions[position] = TickwoodExpression.new(args[position], scope, scored)
	return expressions[position].syntax_error


## For [method prepare]: takes [member written_key] from that position. Gives what is wrong with it, or "".
func name_written_key(position: int) -> String:
	written_key = scope.stored(args[position])
	return "The key is empty. " if written_key == "" else ""


func tick(run: TickwoodRun) -> Tickwood.Status:
	if run.reporter != null:
		run.reporter.entered(index, not run.is_running(index), run.board)
	elif run.kinds[index] != Kind.OTHER:
		return run.walk(index)
	var status := _step(run) if key_types.is_empty() or _keys_suit(run) else FAILED
	if status != RUNNING:
		run.progress[index] = TickwoodRun.IDLE
	if run.reporter != null:
		run.reporter.ended(index, status, run.board)
	return status


## Interrupts the node if it is running, telling each running task below it once, in tree order.
func halt(run: TickwoodRun, by: int) -> void:
	if run.is_running(index):
		if run.reporter != null:
			run.reporter.halted(index, by, run.board)
		halt_children(run, by)
		_on_halt(run)
	run.progress[index] = TickwoodRun.IDLE


func halt_children(run: TickwoodRun, by: int, from := 0) -> void:
	for position in range(from, children.size()):
		if run.progress[children[position].index] != TickwoodRun.IDLE:
			children[position].halt(run, by)


## After an edit, brings a running node's progress in line with its new children.
func on_edit(_run: TickwoodRun) -> void:
	pass


## Marks the node as running, and says whether this tick starts it.
func begin(run: TickwoodRun) -> bool:
	var starting := run.progress[index] == TickwoodRun.IDLE
	if starting:
		run.progress[index] = 1
	return starting


func argument(run: TickwoodRun, position: int) -> Variant:
	return run.read(args[position]) if key_types.has(position) else args[position]


func arguments(run: TickwoodRun) -> Array:
	var values := args.duplicate()
	for position: int in key_types:
		values[position] = run.read(args[position])
	return values


## The value of the expression at that position, or a Fault that has been reported. The node must then fail.
func evaluate(run: TickwoodRun, position: int) -> Variant:
	var value: Variant = expressions[position].term.value(run.board, run)
	if value is TickwoodValues.Fault:
		fault_in(run, position, expressions[position].explain(value, run.board))
	return value


## For a task or a check: makes a status of what its method or expression gave.
func settle(_run: TickwoodRun, _result: Variant) -> Tickwood.Status:
	return FAILED


## An argument that is left out counts as 0. So does a key that a child has just made into something else.
func number(run: TickwoodRun, position: int) -> float:
	var value: Variant = argument(run, position) if position < args.size() else null
	return value if TickwoodValues.is_number(value) else 0.0


## Gives 0 on the tick that starts the timer, and dt more on each later one.
func run_timer(run: TickwoodRun, starting: bool) -> float:
	run.times[index] = 0.0 if starting else run.times[index] + run.dt
	return run.times[index]


func announce_timer(run: TickwoodRun, length: float, unit := "seconds", lingers := false) -> void:
	if run.reporter != null and is_finite(length):
		run.reporter.events.append(["timer", index, length, unit, lingers])


## Reports an error at the node and ends it. Return the result from [method _step].
func fault(run: TickwoodRun, message: String) -> Tickwood.Status:
	halt_children(run, index)
	run.say(index, "fault", message)
	return FAILED


## [method fault], for an error that arose from the argument at that position.
func fault_in(run: TickwoodRun, position: int, message: String) -> Tickwood.Status:
	return fault(run, 'In "%s": %s' % [args[position], message])


## The node's own work in one tick. Any result but RUNNING leaves the node idle.
func _step(_run: TickwoodRun) -> Tickwood.Status:
	return FAILED


## Told that the node was interrupted, after its children were.
func _on_halt(_run: TickwoodRun) -> void:
	pass


func _keys_suit(run: TickwoodRun) -> bool:
	for position: int in key_types:
		var wanted: String = key_types[position]
		var found := "" if wanted == "" else TickwoodValues.describe_type(run.read(args[position]))
		if found != wanted:
			fault(run, "$%s must be %s, but is %s." % [key_names[position], wanted, found])
			return false
	return true
