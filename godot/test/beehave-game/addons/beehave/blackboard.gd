class_name Blackboard
extends Node

var _data := {"default": {}}


func set_value(key: Variant, value: Variant) -> void:
	_data["default"][key] = value


func get_value(key: Variant, otherwise: Variant = null) -> Variant:
	var value: Variant = _data["default"].get(key)
	return otherwise if value == null else value
