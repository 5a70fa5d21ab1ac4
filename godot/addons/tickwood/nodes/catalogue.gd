extends RefCounted
## Every node type of the core dialect.

const Composites := preload("composites.gd")
const Decorators := preload("decorators.gd")
const Leaves := preload("leaves.gd")
const Inputs := preload("input.gd")

const R := Tickwood.Status.RUNNING
const S := Tickwood.Status.SUCCEEDED
const F := Tickwood.Status.FAILED

## The kinds of argument that a parameter takes.
const AMOUNT := ["int", "float", "key"]
const SECONDS := ["float", "key"]
const TEXT := ["string", "key"]
const LITERAL_TEXT := ["string"]
const ANY := ["int", "float", "bool", "string", "enum", "key"]

## As a count of children: one or more.
const MANY := -1


## By type name. `script` is the behaviour and `with` its settings. A type has no `children`,
## `parameters` or further arguments (`rest`) unless it says so; `optional` lets parameters be left out.
static func types() -> Dictionary:
	var all := {
		"sequence": _composite(Composites.InOrder, S),
		"fallback": _composite(Composites.InOrder, F),
		"reactiveSequence": _composite(Composites.Reactive, S),
		"reactiveFallback": _composite(Composites.Reactive, F),
		"parallel": _composite(Composites.Together, S),
		"race": _composite(Composites.Together, F),
		"random": {"script": Composites.Weighted, "children": MANY, "rest": AMOUNT},
		"while": {"script": Composites.While, "children": 2},
		"not": {"script": Decorators.Mapping, "children": 1, "with": {"on_success": F, "on_failure": S}},
		"mute": {"script": Decorators.Mapping, "children": 1, "with": {"on_failure": S}},
		"repeat": _loop(S),
		"retry": _loop(F),
		"timeout": {"script": Decorators.Timeout, "children": 1, "parameters": [AMOUNT]},
		"cooldown": {"script": Decorators.Cooldown, "children": 1, "parameters": [AMOUNT]},
		"task": {"script": Leaves.Task, "rest": ANY},
		"tree": {"script": Decorators.Mapping},
		"check": {"script": Leaves.Evaluate, "parameters": [LITERAL_TEXT]},
		"set": {"script": Leaves.Evaluate, "parameters": [LITERAL_TEXT, LITERAL_TEXT], "with": {"writes": true}},
		"wait": {"script": Leaves.Wait, "parameters": [AMOUNT]},
		"waitRandom": {"script": Leaves.WaitRandom, "parameters": [SECONDS, SECONDS]},
		"realtimeWait": {"script": Leaves.Wait, "parameters": [SECONDS]},
		"succeed": {"script": Leaves.Always, "with": {"result": S}},
		"fail": {"script": Leaves.Always, "with": {"result": F}},
		"running": {"script": Leaves.Always, "with": {"result": R}},
		"debugLog": {"script": Leaves.Log, "parameters": [TEXT], "with": {"level": "info"}},
		"debugLogWarning": {"script": Leaves.Log, "parameters": [TEXT], "with": {"level": "warning"}},
		"debugLogError": {"script": Leaves.Log, "parameters": [TEXT], "with": {"level": "error"}},
		"debugBreak": {"script": Leaves.Log, "with": {"level": "break"}},
		"waitAnyKeyDown": {"script": Inputs.AnyKey},
		"isNextKeyDown": {"script": Inputs.NextKey, "parameters": [TEXT]},
		"holdKey": {"script": Inputs.HoldKey, "parameters": [TEXT, SECONDS]},
	}
	all.merge(_watching("Key", TickwoodControls.Device.KEY, TEXT))
	all.merge(_watching("MouseButton", TickwoodControls.Device.MOUSE, ["int", "key"]))
	all.merge(_watching("Button", TickwoodControls.Device.BUTTON, TEXT))
	return all


static func _composite(script: GDScript, carry_on: Tickwood.Status) -> Dictionary:
	return {"script": script, "children": MANY, "with": {"carry_on": carry_on}}


static func _loop(again: Tickwood.Status) -> Dictionary:
	var settings := {"again": again}
	return {"script": Decorators.Looping, "children": 1, "parameters": [AMOUNT], "optional": true, "with": settings}


static func _watching(noun: String, device: TickwoodControls.Device, kinds: Array) -> Dictionary:
	var watch := func(change: String, otherwise: Tickwood.Status) -> Dictionary:
		var settings := {"device": device, "change": change, "otherwise": otherwise}
		return {"script": Inputs.Watch, "parameters": [kinds], "with": settings}
	return {
		"is%sDown" % noun: watch.call("down", F),
		"is%sUp" % noun: watch.call("up", F),
		"is%sPressed" % noun: watch.call("held", F),
		"wait%sDown" % noun: watch.call("down", R),
		"wait%sUp" % noun: watch.call("up", R),
	}
