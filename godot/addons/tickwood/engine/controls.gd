class_name TickwoodControls
extends RefCounted
## The player's controls as one agent sees them. A control is named in Godot's terms:
## "key:CODE", "mouse:BUTTON", "pad:BUTTON" for any pad, "pad:BUTTON:DEVICE" or "action:NAME".

enum Device { KEY, MOUSE, BUTTON }

const KeyNames := preload("key_names.gd")

## The controls that were pressed since the tick before, as keys.
var down: Dictionary = {}
## The controls that were released since the tick before, as keys.
var up: Dictionary = {}
## Whether any key, mouse button or pad button was pressed since the tick before.
var any_went_down := false

## Whether each action that the tree has asked about is held.
var _actions: Dictionary = {}


## The control that a node's argument names, or "".
func find(device: Device, name: Variant) -> String:
	if device == Device.KEY:
		return KeyNames.control(name)
	if device == Device.MOUSE:
		return KeyNames.mouse_control(int(name))
	var action: String = name if InputMap.has_action(name) else TickwoodMethods.snake_case(name)
	if not InputMap.has_action(action):
		return ""
	if not _actions.has(action):
		_actions[action] = Input.is_action_pressed(action)
		if Input.is_action_just_pressed(action):
			down["action:" + action] = true
		if Input.is_action_just_released(action):
			up["action:" + action] = true
	return "action:" + action


func is_held(control: String) -> bool:
	var code := control.get_slice(":", 1).to_int()
	match control.get_slice(":", 0):
		"key":
			return Input.is_key_pressed(code as Key)
		"mouse":
			return code > 0 and Input.is_mouse_button_pressed(code as MouseButton)
		"pad":
			var is_one_pad := control.get_slice_count(":") > 2
			var pads: Array = [control.get_slice(":", 2).to_int()] if is_one_pad else range(KeyNames.PADS)
			return pads.any(func(pad: int) -> bool: return Input.is_joy_button_pressed(pad, code as JoyButton))
	return _actions[control.trim_prefix("action:")]


func hear(event: InputEvent) -> void:
	if event is InputEventKey and not event.is_echo():
		_record("key:%d" % event.keycode, event.is_pressed())
	elif event is InputEventMouseButton:
		_record("mouse:%d" % event.button_index, event.is_pressed())
	elif event is InputEventJoypadButton:
		_record("pad:%d" % event.button_index, event.is_pressed())
		_record("pad:%d:%d" % [event.button_index, event.device], event.is_pressed())
	sample_actions()


## Actions are polled too, because a game can press one without sending an event.
func sample_actions() -> void:
	for action: String in _actions:
		var pressed := InputMap.has_action(action) and Input.is_action_pressed(action)
		if pressed != _actions[action]:
			_actions[action] = pressed
			(down if pressed else up)["action:" + action] = true


func forget_changes() -> void:
	down.clear()
	up.clear()
	any_went_down = false


func _record(control: String, pressed: bool) -> void:
	(down if pressed else up)[control] = true
	any_went_down = any_went_down or pressed
