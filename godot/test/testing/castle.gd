extends SceneTree
## A game of a hundred linked guards. Its arguments are the port and the project's file.
## It prints what the eighth guard starts, and how many are asleep.


class Guard:
	extends Node
	static var sleepers := 0

	func fight(task: TickwoodTask) -> Tickwood.Status:
		return _last("Fight", task)

	func patrol(task: TickwoodTask) -> Tickwood.Status:
		return _last("Patrol", task)

	func sleep(task: TickwoodTask) -> Tickwood.Status:
		if task.is_starting:
			sleepers += 1
			print("%d asleep" % sleepers)
		return _last("Sleep", task)

	func count(task: TickwoodTask) -> bool:
		task.blackboard["count"] = task.blackboard.get("count", 0) + 1
		task.blackboard["at"] = task.blackboard.get("at", Vector2(1, 2))
		return true

	func pause_game() -> bool:
		get_tree().paused = true
		print("Paused")
		return true

	func leave() -> bool:
		queue_free()
		return true

	func task_recruit() -> bool:
		if name == "Guard 7":
			get_tree().add_guard("Recruit").blackboard["recruit"] = true
		return true

	func task_move() -> bool:
		var above := get_parent()
		above.remove_child(self)
		above.add_child(self)
		return true

	func task_retire() -> bool:
		get_parent().remove_child(self)
		queue_free()
		return true

	func task_slay() -> bool:
		var victim := get_parent().get_node("Guard 3")
		victim.get_child(0).blackboard["hp"] = 0
		victim.free()
		return true

	func task_summon() -> bool:
		get_tree().add_guard("Boss", "Boss")
		return true

	func untyped():
		return true

	func no_task() -> void:
		pass

	func no_task_either() -> int:
		return 3

	func untyped_without_result():
		pass

	func _last(title: String, task: TickwoodTask) -> Tickwood.Status:
		if task.is_starting and name == "Guard 7":
			print(title)
		return Tickwood.Status.RUNNING


func _initialize() -> void:
	for index in 100:
		add_guard("Guard %d" % index)


func add_guard(title: String, tree := "") -> TickwoodAgent:
	var arguments := OS.get_cmdline_user_args()
	var guard := Guard.new()
	guard.name = title
	var agent := TickwoodAgent.new()
	agent.file = arguments[1]
	agent.tree = tree
	agent.team = "Guards"
	agent.live_link = true
	agent.live_port = arguments[0].to_int()
	guard.add_child(agent)
	root.add_child(guard)
	return agent
