extends RefCounted
## Gives a value from the editor the types of the one that it replaces, since a game's typed variables refuse any other.


## The data in the types of `old`, where it fits them.
static func like(old: Variant, data: Variant) -> Variant:
	if is_same(TickwoodValues.equals(TickwoodJson.as_data(old), data), true):
		return old
	if old is int and data is float and data == floorf(data):
		return int(data)
	if data is String and (old is StringName or old is NodePath):
		return type_convert(data, typeof(old))
	if data is Array and TickwoodValues.is_list(old):
		return _list_like(old, data)
	if data is Dictionary and old is Dictionary:
		return _dictionary_like(old, data)
	var fields: Array = TickwoodValues.FIELDS.get(typeof(old), [])
	if not (data is Dictionary and fields and data.has_all(fields)):
		return data
	for field: String in fields:
		var part: Variant = like(old[field], data[field])
		if typeof(part) != typeof(old[field]):
			return data
		old[field] = part
	return old


## An added item is like the last one.
static func _list_like(old: Variant, data: Array) -> Variant:
	var sample: Variant = old.duplicate()
	if sample.is_empty():
		sample.resize(1)
	var items := range(data.size()).map(func(at: int) -> Variant: return like(sample[mini(at, sample.size() - 1)], data[at]))
	if not _has_types_of([sample[0]], items):
		return items
	sample.clear()
	for item: Variant in items:
		sample.append(item)
	return sample


static func _dictionary_like(old: Dictionary, data: Dictionary) -> Dictionary:
	var entries := {}
	for name: String in data:
		var key: Variant = key_named(name, old)
		entries[key] = like(old[key] if key in old.keys() else old.values().pop_back(), data[name])
	if not (_has_types_of(old.keys(), entries.keys()) and _has_types_of(old.values(), entries.values())):
		return entries
	var typed := old.duplicate()
	typed.clear()
	typed.merge(entries)
	return typed


static func _has_types_of(samples: Array, items: Array) -> bool:
	var types := samples.map(func(sample: Variant) -> int: return typeof(sample))
	return items.all(func(item: Variant) -> bool: return typeof(item) in types)


## The editor names every key by text, but a game's may be a number.
static func key_named(name: String, dictionary: Dictionary) -> Variant:
	for key: Variant in dictionary:
		if str(key) == name:
			return key
	return name
