class_name TickwoodJson
extends RefCounted
## Writes JSON that any parser reads.

const MAX_VALUE_LENGTH := 4096

const _LARGEST_EXACT_INTEGER := 9007199254740992.0

static var _vertical_tab := RegEx.create_from_string("(?<!\\\\)((?:\\\\\\\\)*)\\\\v")
static var _control_character := RegEx.create_from_string("[\\x01-\\x1f]")

## How many more characters the value may take.
var _room := MAX_VALUE_LENGTH


## Godot leaves control characters raw and writes "\v", neither of which JSON allows.
static func of_data(data: Variant) -> String:
	var text := JSON.stringify(data, "", false, true)
	if text.contains("\\v"):
		text = _vertical_tab.sub(text, "$1\\u000b", true)
	var found := _control_character.search(text)
	while found != null:
		text = text.replace(found.get_string(), "\\u%04x" % found.get_string().unicode_at(0))
		found = _control_character.search(text, found.get_start())
	return text


static func of_value(value: Variant) -> String:
	return of_data(as_data(value))


## A copy of any value as JSON data. What has no such form, or is too long, becomes a short description.
static func as_data(value: Variant) -> Variant:
	var copier := TickwoodJson.new()
	var data: Variant = copier._copy(value, 0)
	return data if copier._room >= 0 else "(%s, too long to show)" % TickwoodValues.describe_type(value)


## The text, cut so that it has at most that many UTF-16 units, which is how the editor counts.
static func clip(text: String, length: int) -> String:
	var kept := text.left(length)
	return kept if kept.to_utf16_buffer().size() <= 2 * length else kept.left(length >> 1)


func _copy(given: Variant, depth: int) -> Variant:
	var value: Variant = TickwoodValues.living(given)
	var has_fields: bool = value is Dictionary or TickwoodValues.FIELDS.has(typeof(value))
	if depth >= Tickwood.MAX_VALUE_NESTING and (has_fields or TickwoodValues.is_list(value)):
		_room = -1
	if TickwoodValues.is_list(value):
		var list := []
		_room -= 2
		for item: Variant in value:
			if _room < 0:
				break
			list.append(_copy(item, depth + 1))
		return list
	if has_fields:
		var fields := {}
		_room -= 2
		for field: Variant in TickwoodValues.FIELDS.get(typeof(value), value):
			if _room < 0:
				break
			var name: String = _copy(str(field), depth)
			fields[name] = _copy(value[field], depth + 1)
		return fields
	var scalar: Variant = _as_scalar(value)
	_room -= (of_data(scalar).to_utf16_buffer().size() >> 1) + 1
	return scalar


static func _as_scalar(value: Variant) -> Variant:
	if value is float and is_finite(value):
		return int(value) if value == floorf(value) and absf(value) <= _LARGEST_EXACT_INTEGER else value
	if value is int or value is bool or typeof(value) == TYPE_NIL:
		return value
	return str(value).left(MAX_VALUE_LENGTH)
