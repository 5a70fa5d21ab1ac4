extends Node
## Gives a task's n-th call the n-th letter of its results, cycling, and records what tasks are told.
## The task E also turns the key "flag" over.

const STATUSES := {"R": Tickwood.Status.RUNNING, "S": Tickwood.Status.SUCCEEDED, "F": Tickwood.Status.FAILED}

var results: Dictionary
var told: Array = []

var _calls: Dictionary = {}


func play(task_name: String, task: TickwoodTask) -> Tickwood.Status:
	task.state = 1 if task.state == null else task.state + 1
	record("+" if task.is_starting else ".", task_name, task)
	if task_name == "E":
		task.blackboard["flag"] = not task.blackboard.get("flag")
	var letters: String = results.get(task_name, "S")
	var count: int = _calls.get(task_name, 0)
	_calls[task_name] = count + 1
	return STATUSES[letters[count % letters.length()]]


func record(mark: String, task_name: String, task: TickwoodTask) -> void:
	told.append([mark, task_name, task.args, task.state, task.clock, task.blackboard.get("n")])
