class_name TickwoodTask
extends RefCounted
## What a task can see and do. A method gets it by declaring it as its first parameter.
## It describes that task only during the call.

const _LOW_32 := 0xffffffff

## True on the first call of each run of the node.
var is_starting := false:
	get = _get_is_starting
## The node's arguments, with each $key read from the blackboard.
var args: Array = []:
	get = _get_args
## The node's own memory in this agent. It lasts from one run of the node to the next.
var state: Variant = null:
	get = _get_state, set = _set_state
## Seconds since the tick before.
var dt := 0.0
## The sum of [member dt] over all of the agent's ticks, this one included.
var clock := 0.0
## The agent's keys, and the parameters and locals of the node's tree.
var blackboard: Dictionary = {}
## The whole state of [method random]. It starts as the seed.
var random_state := 1


## The agent's next seeded number in [0, 1), by mulberry32.
func random() -> float:
	random_state = (random_state + 0x6d2b79f5) & _LOW_32
	var mixed := ((random_state ^ (random_state >> 15)) * (random_state | 1)) & _LOW_32
	mixed ^= (mixed + (mixed ^ (mixed >> 7)) * (mixed | 61)) & _LOW_32
	return (mixed ^ (mixed >> 14)) / 4294967296.0


# A run overrides these, so that a task pays only for what it asks about.
func _get_is_starting() -> bool:
	return is_starting


func _get_args() -> Array:
	return args


func _get_state() -> Variant:
	return state


func _set_state(value: Variant) -> void:
	state = value
