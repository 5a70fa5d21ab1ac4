extends RefCounted
## A vector is one of Godot's with two or three parts, or anything else with the numbers x, y and perhaps z.
## Arithmetic keeps to dictionaries unless it is given one of Godot's, whose parts are less precise.

const _NATIVE: Array[int] = [TYPE_VECTOR2, TYPE_VECTOR2I, TYPE_VECTOR3, TYPE_VECTOR3I]


static func is_native(value: Variant) -> bool:
	return typeof(value) in _NATIVE


## Empty for what is no vector.
static func parts_of(value: Variant) -> Array:
	if value is Vector2 or value is Vector2i:
		return [value.x, value.y]
	if value is Vector3 or value is Vector3i:
		return [value.x, value.y, value.z]
	if not (value is Dictionary or value is Object):
		return []
	var parts := [value.get("x"), value.get("y")]
	if "z" in value:
		parts.append(value.get("z"))
	for part: Variant in parts:
		if not (part is float or part is int):
			return []
	return parts


static func as_dictionary(parts: Array) -> Dictionary:
	return {"x": parts[0], "y": parts[1]} if parts.size() == 2 else {"x": parts[0], "y": parts[1], "z": parts[2]}


## A vector as a Vector2 or Vector3. Any other value, and a game's own object, stays as it is.
static func as_native(value: Variant) -> Variant:
	var parts := [] if typeof(value) == TYPE_OBJECT else parts_of(value)
	if parts.is_empty():
		return value
	if parts.size() == 2:
		return Vector2(parts[0], parts[1])
	return Vector3(parts[0], parts[1], parts[2])


## For two values of which one is a vector of Godot's. They are compared at its precision.
static func are_equal(left: Variant, right: Variant) -> bool:
	for side: Variant in [left, right]:
		if side is Dictionary and side.size() != parts_of(side).size():
			return false
	return is_same(as_native(left), as_native(right))


## Gives the result of an operator, or a Fault if that is not one that vectors take with these values.
static func apply(symbol: String, left: Variant, right: Variant) -> Variant:
	var lefts := parts_of(left)
	var rights := parts_of(right)
	if symbol == "*" or symbol == "/":
		if TickwoodValues.is_number(right):
			rights = lefts.map(func(_part: float) -> float: return right)
		elif symbol == "*" and TickwoodValues.is_number(left):
			lefts = rights
			rights = lefts.map(func(_part: float) -> float: return left)
		else:
			return _mismatch(symbol, left, right)
	if lefts.is_empty() or lefts.size() != rights.size() or not symbol in ["+", "-", "*", "/"]:
		return _mismatch(symbol, left, right)
	for at in lefts.size():
		lefts[at] = TickwoodValues.calculate(symbol, lefts[at], rights[at])
		if lefts[at] is TickwoodValues.Fault:
			return lefts[at]
	return as_native(as_dictionary(lefts)) if is_native(left) or is_native(right) else as_dictionary(lefts)


static func distance(from: Variant, to: Variant) -> Variant:
	var starts := parts_of(from)
	var ends := parts_of(to)
	if starts.is_empty() or starts.size() != ends.size():
		return _mismatch("distance", from, to)
	var sum := 0.0
	for at in starts.size():
		var gap := float(starts[at]) - float(ends[at])
		sum += gap * gap
	return sqrt(sum)


static func _mismatch(symbol: String, left: Variant, right: Variant) -> TickwoodValues.Fault:
	var what := "%s and %s" % [TickwoodValues.describe_type(left), TickwoodValues.describe_type(right)]
	if parts_of(left).size() + parts_of(right).size() == 5:
		what = "vectors of two and of three numbers"
	return TickwoodValues.Fault.new("Cannot apply %s to %s." % [symbol, what])
