extends RefCounted
## The functions that expressions may call.

const Vectors := preload("vectors.gd")

## These take no argument, and are answered by the run.
const OF_AGENT: Array[String] = ["now", "random", "isRunning"]

const _ANY := -1
## The least and the most arguments of each of the others.
const _COUNTS := {
	"abs": [1, 1],
	"min": [2, _ANY],
	"max": [2, _ANY],
	"clamp": [3, 3],
	"floor": [1, 1],
	"ceil": [1, 1],
	"round": [1, 1],
	"sqrt": [1, 1],
	"vec": [2, 3],
	"distance": [2, 2],
}


## Why the function cannot be called with that many arguments, or "".
static func refusal(name: String, count: int) -> String:
	if not _COUNTS.has(name) and not name in OF_AGENT:
		return 'There is no function "%s". There are: %s.' % [name, ", ".join(_COUNTS.keys() + OF_AGENT)]
	var least: int = _COUNTS.get(name, [0, 0])[0]
	var most: int = _COUNTS.get(name, [0, 0])[1]
	if count >= least and (count <= most or most == _ANY):
		return ""
	var wanted := "%d or %s arguments" % [least, "more" if most == _ANY else str(most)]
	return "%s takes %s, but has %d." % [name, TickwoodValues.counted(least, "argument") if most == least else wanted, count]


## Gives the result or a Fault. `scored` is the index of the child that a utility's score is for.
static func result_of(values: Array, run: TickwoodRun, name: String, scored: int) -> Variant:
	if values.is_empty():
		if name == "isRunning":
			return run.is_running(scored)
		return run.clock if name == "now" else run.random()
	if name != "distance":
		for value: Variant in values:
			if not (value is float or value is int):
				return TickwoodValues.Fault.new("%s takes numbers, not %s." % [name, TickwoodValues.describe_type(value)])
	var result: Variant = _apply(name, values)
	if not (result is float or result is int):
		return result
	# Adding 0 makes 0 of -0.
	return result + 0.0 if is_finite(result) else TickwoodValues.Fault.new("%s has no finite result here." % name)


static func _apply(name: String, values: Array) -> Variant:
	match name:
		"distance":
			return Vectors.distance(values[0], values[1])
		"vec":
			return Vectors.as_dictionary(values)
		"abs":
			return absf(values[0])
		"min":
			return values.min()
		"max":
			return values.max()
		"clamp":
			return minf(maxf(values[0], values[1]), values[2])
		"floor":
			return floorf(values[0])
		"ceil":
			return ceilf(values[0])
		"round":
			return floorf(values[0]) + float(values[0] - floorf(values[0]) >= 0.5)
	return sqrt(values[0])
