extends RefCounted
## Reads and writes the blackboard by a name that may be a path of fields, such as "squad.alert".


## The key that the name leads to, and the fields below it. Of the keys that exist, the longest wins.
static func path_of(name: String, blackboard: Dictionary) -> PackedStringArray:
	var parts := name.split(".")
	if parts.has("") or parts.size() > Tickwood.MAX_VALUE_NESTING + 1:
		return PackedStringArray([name])
	var length := parts.size()
	while length > 1 and not blackboard.has(".".join(parts.slice(0, length))):
		length -= 1
	return PackedStringArray([".".join(parts.slice(0, length))]) + parts.slice(length)


static func read(name: String, blackboard: Dictionary) -> Variant:
	var path := path_of(name, blackboard)
	var value: Variant = TickwoodValues.living(blackboard.get(path[0]))
	for field in path.slice(1):
		value = TickwoodValues.field_of(value, field)
	return value


## A copy of the owner with the value at those fields, or a [TickwoodValues.Fault].
static func with_fields(owner: Variant, fields: PackedStringArray, value: Variant) -> Variant:
	if not fields.is_empty() and _room_after(value, [], Tickwood.MAX_VALUE_NESTING - fields.size()) < 0:
		return TickwoodValues.Fault.new("The value is too large or too deeply nested for a field.")
	return _replaced(owner, fields, value)


static func _replaced(owner: Variant, fields: PackedStringArray, value: Variant) -> Variant:
	if fields.is_empty():
		return value
	var field := fields[0]
	var is_open := typeof(owner) in [TYPE_NIL, TYPE_DICTIONARY]
	if not is_open and not field in TickwoodValues.FIELDS.get(typeof(owner), []):
		var found := "an instance of a class" if owner is Object else TickwoodValues.describe_type(owner)
		return TickwoodValues.Fault.new('Cannot set the field "%s" of %s.' % [field, found])
	var old: Variant = TickwoodValues.field_of(owner, field)
	var inner: Variant = _replaced(old, fields.slice(1), value)
	if inner is TickwoodValues.Fault:
		return inner
	var copy: Variant = owner
	if is_open:
		# A new dictionary, since a typed one would refuse a value of another type.
		copy = {}
		copy.merge(owner if owner is Dictionary else {})
	elif typeof(inner) != typeof(old) and not (TickwoodValues.is_number(inner) and TickwoodValues.is_number(old)):
		return TickwoodValues.Fault.new('The field "%s" cannot hold %s.' % [field, TickwoodValues.describe_type(inner)])
	copy[field] = inner
	return copy


## Negative past the limits. Without them, a Set that puts an object in its own field would make it grow in every tick.
static func _room_after(value: Variant, trail: Array, levels: int, room := Tickwood.MAX_FIELD_VALUES) -> int:
	room -= 1
	if not (value is Array or value is Dictionary) or trail.any(func(above: Variant) -> bool: return is_same(above, value)):
		return room
	if trail.size() >= levels:
		return -1
	for item: Variant in value if value is Array else value.values():
		if room >= 0:
			room = _room_after(TickwoodValues.living(item), trail + [value], levels, room)
	return room
