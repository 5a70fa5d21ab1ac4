class_name TickwoodValues
extends RefCounted
## What expressions do with values. All numbers are reals, and nothing is coerced.

const Vectors := preload("vectors.gd")

const COMPARISONS: Array[String] = ["<", "<=", ">", ">=", "==", "!="]

const _DEEPEST_COMPARISON := 64
const _LONGEST_TEXT := 100_000

## The fields that expressions can read of Godot's own value types.
const FIELDS := {
	TYPE_VECTOR2: ["x", "y"],
	TYPE_VECTOR2I: ["x", "y"],
	TYPE_VECTOR3: ["x", "y", "z"],
	TYPE_VECTOR3I: ["x", "y", "z"],
	TYPE_VECTOR4: ["x", "y", "z", "w"],
	TYPE_VECTOR4I: ["x", "y", "z", "w"],
	TYPE_RECT2: ["position", "size"],
	TYPE_RECT2I: ["position", "size"],
	TYPE_COLOR: ["r", "g", "b", "a"],
}


## Given in place of a value where values do not suit their operator.
class Fault:
	var message: String

	func _init(text: String) -> void:
		message = text


## The value, or null for an object that has been freed.
static func living(value: Variant) -> Variant:
	return null if typeof(value) == TYPE_OBJECT and not is_instance_valid(value) else value


static func is_number(value: Variant) -> bool:
	return typeof(value) == TYPE_FLOAT or typeof(value) == TYPE_INT


static func is_text(value: Variant) -> bool:
	return typeof(value) == TYPE_STRING or typeof(value) == TYPE_STRING_NAME


## The packed arrays follow Array among the types.
static func is_list(value: Variant) -> bool:
	return typeof(value) >= TYPE_ARRAY


static func is_truthy(value: Variant) -> bool:
	if value is bool:
		return value
	if is_number(value):
		return value != 0
	return value != "" if is_text(value) else typeof(value) != TYPE_NIL


static func describe_type(value: Variant) -> String:
	if is_number(value):
		return "a number"
	if is_text(value):
		return "text"
	if is_list(value):
		return "a list"
	if value is bool:
		return "a boolean"
	return "null" if typeof(value) == TYPE_NIL else "an object"


static func counted(count: int, noun: String, nouns := noun + "s") -> String:
	return "%d %s" % [count, noun if count == 1 else nouns]


## A missing field reads as null, like a missing key. Methods are never reached.
static func field_of(owner: Variant, field: Variant) -> Variant:
	if not is_text(field) and not is_number(field):
		return Fault.new("An index must be a number or text, not %s." % describe_type(field))
	var name := str(field) if is_text(field) else TickwoodJson.of_value(field)
	var is_index := name.is_valid_int() and name.length() < 16 and str(name.to_int()) == name
	var value: Variant = null
	if is_list(owner) or is_text(owner):
		var items: Variant = str(owner) if is_text(owner) else owner
		if name == "length":
			value = len(items)
		elif is_index and name.to_int() >= 0 and name.to_int() < len(items):
			value = items[name.to_int()]
	elif owner is Dictionary:
		value = owner.get(name, owner.get(name.to_int()) if is_index else null)
	elif owner is Object:
		value = owner.get(name)
	elif name in FIELDS.get(typeof(owner), []):
		value = owner[name]
	return null if typeof(value) == TYPE_CALLABLE else living(value)


## A bool or a Fault. Lists and dictionaries compare by value; an object is equal only to itself.
static func equals(left: Variant, right: Variant, depth := 0) -> Variant:
	if (is_number(left) and is_number(right)) or (is_text(left) and is_text(right)):
		return left == right
	if is_same(left, right):
		return true
	if Vectors.is_native(left) or Vectors.is_native(right):
		return Vectors.are_equal(left, right)
	var are_lists := is_list(left) and is_list(right)
	if not are_lists and not (left is Dictionary and right is Dictionary):
		return false
	if depth > _DEEPEST_COMPARISON:
		return Fault.new("These values are nested too deeply to compare.")
	if len(left) != len(right):
		return false
	for field: Variant in range(len(left)) if are_lists else left.keys():
		if not are_lists and not right.has(field):
			return false
		var same: Variant = equals(living(left[field]), living(right[field]), depth + 1)
		if same is Fault or not same:
			return same
	return true


static func negate(value: Variant) -> Variant:
	if is_number(value):
		return 0.0 - value
	return Fault.new("Cannot negate %s." % describe_type(value))


## Applies an operator that needs both of its values.
static func apply(symbol: String, left: Variant, right: Variant) -> Variant:
	if symbol == "field":
		return field_of(left, right)
	if symbol == "==" or symbol == "!=":
		var same: Variant = equals(left, right)
		return same if same is Fault else same == (symbol == "==")
	var orders := symbol[0] == "<" or symbol[0] == ">"
	if is_number(left) and is_number(right):
		return _order(symbol, float(left), float(right)) if orders else calculate(symbol, left, right)
	if is_text(left) and is_text(right):
		if orders:
			return _order(symbol, str(left), str(right))
		if symbol == "+":
			return _join(left, right)
	return Vectors.apply(symbol, left, right)


static func _order(symbol: String, left: Variant, right: Variant) -> bool:
	match symbol:
		"<":
			return left < right
		"<=":
			return left <= right
		">":
			return left > right
	return left >= right


static func _join(left: String, right: String) -> Variant:
	if left.length() + right.length() <= _LONGEST_TEXT:
		return left + right
	return Fault.new("The joined text is longer than the limit of %d characters." % _LONGEST_TEXT)


static func calculate(symbol: String, left: float, right: float) -> Variant:
	var result: float
	match symbol:
		"+":
			result = left + right
		"-":
			result = left - right
		"*":
			result = left * right
		"/":
			result = left / right
		"%":
			result = fmod(left, right)
	if is_finite(result):
		return result
	var sum := [TickwoodJson.of_value(left), symbol, TickwoodJson.of_value(right)]
	return Fault.new("%s %s %s has no finite result." % sum)
