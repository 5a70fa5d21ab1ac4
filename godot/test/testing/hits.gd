extends "runs.gd"
## Plays a project for three linked agents, with stops and rules for any agent. It resumes after each hold.
## For each tick, it gives the hits, what is told of it, the tasks' calls and what all agents are doing then.


class Outbox:
	extends "res://addons/tickwood/live/connection.gd"
	var sent: Array = []

	func send(message: Dictionary) -> bool:
		sent.append(message)
		return true


func _answer(case: Variant) -> Variant:
	var link := TickwoodLink.new(0)
	var outbox := Outbox.new(0)
	link._connection = outbox
	var runs: Array[TickwoodRun] = []
	var program := TickwoodProgram.from_text(case["project"])
	for place in 3:
		runs.append(TickwoodRun.new())
		runs[place].start(program, add_stub_actor(case), place + 1)
		link.join(runs[place])
	link._roster.announce(outbox)
	link._obey({"type": "survey", "on": true})
	link._obey(case["anyStops"])
	var ticks := []
	for _frame in int(case["frames"]):
		for run in runs:
			outbox.sent = []
			run.actor.told = []
			link.tick(run, 0.125)
			link._obey({"type": "resume"})
			link._survey.is_on = true
			link._survey.send(outbox, link._roster)
			ticks.append({
				"hits": outbox.sent.filter(func(message: Dictionary) -> bool: return message["type"] == "hit"),
				"told": outbox.sent.filter(func(message: Dictionary) -> bool: return message["type"] in ["watching", "events"]),
				"calls": run.actor.told.map(func(told: Array) -> String: return told[0] + told[1]),
				"doing": outbox.sent[-1]["activities"],
			})
	for run in runs:
		link.leave(run)
		run.actor.free()
	link.free()
	return ticks
