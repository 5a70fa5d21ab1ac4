extends RefCounted
## The section "default" of a tree's blackboard, as the editor sees it: null means deleted, and beehave's own key is hidden.

const TypedValues := preload("../live/typed_values.gd")

const _OWN_KEY := "can_send_message"

var values: Dictionary = {}

var _tree: Node
## A deep copy of the section when it was last read, which shows changes inside arrays and dictionaries too.
var _copy: Dictionary = {}


func _init(tree: Node) -> void:
	_tree = tree


## Brings `values` up to date, and says whether that took a change.
func refresh() -> bool:
	var section := _section()
	if section == _copy:
		return false
	_copy = section.duplicate(true)
	values = {}
	for key: Variant in section:
		if section[key] != null and str(key) != _OWN_KEY:
			values[str(key)] = section[key]
	return true


func write(name: String, value: Variant) -> void:
	_tree.blackboard.set_value(TypedValues.key_named(name, _section()), value)


func _section() -> Dictionary:
	var blackboard: Variant = _tree.blackboard
	if not is_instance_valid(blackboard):
		return {}
	# The sections are in `_data` from beehave 2.7.11.
	return (blackboard._data if "_data" in blackboard else blackboard.blackboard).get("default", {})
