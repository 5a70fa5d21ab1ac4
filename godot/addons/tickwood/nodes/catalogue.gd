extends RefCounted
## The script of every node type of the core dialect.

const Composites := preload("composites.gd")
const Decorators := preload("decorators.gd")
const Leaves := preload("leaves.gd")
const Choices := preload("choices.gd")
const Blackboard := preload("blackboard.gd")
const Calls := preload("calls.gd")
const Inputs := preload("input.gd")

const R := Tickwood.Status.RUNNING
const S := Tickwood.Status.SUCCEEDED
const F := Tickwood.Status.FAILED


## By type name. `script` is the behaviour and `with` its settings. What each type takes is in signatures.gd.
static func types() -> Dictionary:
	var all := {
		"sequence": _composite(Composites.InOrder, S),
		"fallback": _composite(Composites.InOrder, F),
		"reactiveSequence": _composite(Composites.Reactive, S),
		"reactiveFallback": _composite(Composites.Reactive, F),
		"parallel": _composite(Composites.Together, S),
		"race": _composite(Composites.Together, F),
		"random": {"script": Composites.Weighted},
		"while": {"script": Composites.While},
		"not": {"script": Decorators.Mapping, "with": {"on_success": F, "on_failure": S}},
		"mute": {"script": Decorators.Mapping, "with": {"on_failure": S}},
		"repeat": _loop(S),
		"retry": _loop(F),
		"timeout": {"script": Decorators.Timeout},
		"cooldown": {"script": Decorators.Cooldown},
		"switch": {"script": Choices.Switch},
		"utility": {"script": Choices.Utility},
		"every": {"script": Choices.Every},
		"forEach": {"script": Choices.ForEach},
		"task": {"script": Calls.Task},
		"tree": {"script": Calls.Subtree},
		"check": {"script": Blackboard.Test, "with": {"otherwise": F}},
		"waitUntil": {"script": Blackboard.Test, "with": {"otherwise": R}},
		"set": {"script": Blackboard.Assign},
		"on": {"script": Blackboard.On},
		"send": {"script": Blackboard.Send},
		"wait": {"script": Leaves.Wait},
		"waitRandom": {"script": Leaves.WaitRandom},
		"realtimeWait": {"script": Leaves.Wait},
		"succeed": {"script": Leaves.Always, "with": {"result": S}},
		"fail": {"script": Leaves.Always, "with": {"result": F}},
		"running": {"script": Leaves.Always, "with": {"result": R}},
		"debugLog": {"script": Leaves.Log, "with": {"level": "info"}},
		"debugLogWarning": {"script": Leaves.Log, "with": {"level": "warning"}},
		"debugLogError": {"script": Leaves.Log, "with": {"level": "error"}},
		"debugBreak": {"script": Leaves.Log, "with": {"level": "break"}},
		"waitAnyKeyDown": {"script": Inputs.AnyKey},
		"isNextKeyDown": {"script": Inputs.NextKey},
		"holdKey": {"script": Inputs.HoldKey},
	}
	all.merge(_watching("Key", TickwoodControls.Device.KEY))
	all.merge(_watching("MouseButton", TickwoodControls.Device.MOUSE))
	all.merge(_watching("Button", TickwoodControls.Device.BUTTON))
	return all


static func _composite(script: GDScript, carry_on: Tickwood.Status) -> Dictionary:
	return {"script": script, "with": {"carry_on": carry_on}}


static func _loop(again: Tickwood.Status) -> Dictionary:
	return {"script": Decorators.Looping, "with": {"again": again}}


static func _watching(noun: String, device: TickwoodControls.Device) -> Dictionary:
	var watch := func(change: String, otherwise: Tickwood.Status) -> Dictionary:
		var settings := {"device": device, "change": change, "otherwise": otherwise}
		return {"script": Inputs.Watch, "with": settings}
	return {
		"is%sDown" % noun: watch.call("down", F),
		"is%sUp" % noun: watch.call("up", F),
		"is%sPressed" % noun: watch.call("held", F),
		"wait%sDown" % noun: watch.call("down", R),
		"wait%sUp" % noun: watch.call("up", R),
	}
