extends Node
## An enemy. Both kinds of tree call these same methods.

const Status := Tickwood.Status

## A hash of the calls that it has had, in order.
var calls := 0
var luck := 0
var health := 100
var ammo := 3
var distance := 0
## Ticks left of the running task.
var busy := 0


func sense() -> bool:
	calls = (calls * 31 + 1) & 0xfffffff
	luck = (luck * 1664525 + 1013904223) & 0xfffffff
	distance = luck >> 22
	return true


func is_alive() -> bool:
	calls = (calls * 31 + 2) & 0xfffffff
	return health > 0


func is_hurt() -> bool:
	calls = (calls * 31 + 3) & 0xfffffff
	return health < 40


func is_near() -> bool:
	calls = (calls * 31 + 4) & 0xfffffff
	return distance < 8


func has_ammo() -> bool:
	calls = (calls * 31 + 5) & 0xfffffff
	return ammo > 0


func has_target() -> bool:
	calls = (calls * 31 + 6) & 0xfffffff
	return distance < 32


func has_cover() -> bool:
	calls = (calls * 31 + 7) & 0xfffffff
	return luck & 256 == 0


func hears_noise() -> bool:
	calls = (calls * 31 + 8) & 0xfffffff
	return luck & 1536 == 0


func aim() -> bool:
	calls = (calls * 31 + 9) & 0xfffffff
	return luck & 6144 != 0


func is_awake(_task: TickwoodTask) -> bool:
	calls = (calls * 31 + 10) & 0xfffffff
	return health > 0


func shoot() -> bool:
	calls = (calls * 31 + 11) & 0xfffffff
	ammo -= 1
	return true


func strike() -> bool:
	calls = (calls * 31 + 12) & 0xfffffff
	health -= 25
	return true


func heal() -> bool:
	calls = (calls * 31 + 13) & 0xfffffff
	health = 100
	return true


func reload() -> Status:
	calls = (calls * 31 + 14) & 0xfffffff
	ammo = 6
	busy = (busy if busy > 0 else 3) - 1
	return Status.RUNNING if busy > 0 else Status.SUCCEEDED


func hide() -> Status:
	calls = (calls * 31 + 15) & 0xfffffff
	busy = (busy if busy > 0 else 4) - 1
	return Status.RUNNING if busy > 0 else Status.SUCCEEDED


func flee() -> Status:
	calls = (calls * 31 + 16) & 0xfffffff
	busy = (busy if busy > 0 else 6) - 1
	return Status.RUNNING if busy > 0 else Status.SUCCEEDED


func chase() -> Status:
	calls = (calls * 31 + 17) & 0xfffffff
	busy = (busy if busy > 0 else 5) - 1
	return Status.RUNNING if busy > 0 else Status.SUCCEEDED


func search() -> Status:
	calls = (calls * 31 + 18) & 0xfffffff
	busy = (busy if busy > 0 else 4) - 1
	return Status.RUNNING if busy > 0 else Status.SUCCEEDED


func walk() -> Status:
	calls = (calls * 31 + 19) & 0xfffffff
	busy = (busy if busy > 0 else 8) - 1
	return Status.RUNNING if busy > 0 else Status.SUCCEEDED


func rest() -> Status:
	calls = (calls * 31 + 20) & 0xfffffff
	busy = (busy if busy > 0 else 3) - 1
	return Status.RUNNING if busy > 0 else Status.SUCCEEDED
