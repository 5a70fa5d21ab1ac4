extends RefCounted
## Trees name keys as Unity's KeyCode does. This gives the control that each name means in Godot.

const PADS := 8
const _PAD_BUTTONS := 20

const _MOUSE_BUTTONS := [
	MOUSE_BUTTON_LEFT, MOUSE_BUTTON_RIGHT, MOUSE_BUTTON_MIDDLE, MOUSE_BUTTON_XBUTTON1, MOUSE_BUTTON_XBUTTON2
]

const _MODIFIERS := {
	"Shift": KEY_SHIFT,
	"Control": KEY_CTRL,
	"Alt": KEY_ALT,
	"Command": KEY_META,
	"Apple": KEY_META,
	"Windows": KEY_META,
	"Meta": KEY_META,
}

const _KEYS := {
	"None": KEY_NONE,
	"Backspace": KEY_BACKSPACE,
	"Delete": KEY_DELETE,
	"Tab": KEY_TAB,
	"Clear": KEY_CLEAR,
	"Return": KEY_ENTER,
	"Pause": KEY_PAUSE,
	"Escape": KEY_ESCAPE,
	"Space": KEY_SPACE,
	"Insert": KEY_INSERT,
	"Home": KEY_HOME,
	"End": KEY_END,
	"PageUp": KEY_PAGEUP,
	"PageDown": KEY_PAGEDOWN,
	"UpArrow": KEY_UP,
	"DownArrow": KEY_DOWN,
	"RightArrow": KEY_RIGHT,
	"LeftArrow": KEY_LEFT,
	"KeypadPeriod": KEY_KP_PERIOD,
	"KeypadDivide": KEY_KP_DIVIDE,
	"KeypadMultiply": KEY_KP_MULTIPLY,
	"KeypadMinus": KEY_KP_SUBTRACT,
	"KeypadPlus": KEY_KP_ADD,
	"KeypadEnter": KEY_KP_ENTER,
	"KeypadEquals": KEY_EQUAL,
	"Exclaim": KEY_EXCLAM,
	"DoubleQuote": KEY_QUOTEDBL,
	"Hash": KEY_NUMBERSIGN,
	"Dollar": KEY_DOLLAR,
	"Percent": KEY_PERCENT,
	"Ampersand": KEY_AMPERSAND,
	"Quote": KEY_APOSTROPHE,
	"LeftParen": KEY_PARENLEFT,
	"RightParen": KEY_PARENRIGHT,
	"Asterisk": KEY_ASTERISK,
	"Plus": KEY_PLUS,
	"Comma": KEY_COMMA,
	"Minus": KEY_MINUS,
	"Period": KEY_PERIOD,
	"Slash": KEY_SLASH,
	"Colon": KEY_COLON,
	"Semicolon": KEY_SEMICOLON,
	"Less": KEY_LESS,
	"Equals": KEY_EQUAL,
	"Greater": KEY_GREATER,
	"Question": KEY_QUESTION,
	"At": KEY_AT,
	"LeftBracket": KEY_BRACKETLEFT,
	"Backslash": KEY_BACKSLASH,
	"RightBracket": KEY_BRACKETRIGHT,
	"Caret": KEY_ASCIICIRCUM,
	"Underscore": KEY_UNDERSCORE,
	"BackQuote": KEY_QUOTELEFT,
	"LeftCurlyBracket": KEY_BRACELEFT,
	"Pipe": KEY_BAR,
	"RightCurlyBracket": KEY_BRACERIGHT,
	"Tilde": KEY_ASCIITILDE,
	"Numlock": KEY_NUMLOCK,
	"CapsLock": KEY_CAPSLOCK,
	"ScrollLock": KEY_SCROLLLOCK,
	"AltGr": KEY_ALT,
	"Help": KEY_HELP,
	"Print": KEY_PRINT,
	"SysReq": KEY_SYSREQ,
	"Break": KEY_PAUSE,
	"Menu": KEY_MENU,
}

static var _controls: Dictionary = _list_controls()


## Gives "" for a name that KeyCode does not have.
static func control(name: String) -> String:
	return _controls.get(name, "")


## A button that Godot does not have is never pressed.
static func mouse_control(button: int) -> String:
	var exists := button >= 0 and button < _MOUSE_BUTTONS.size()
	return "mouse:%d" % (_MOUSE_BUTTONS[button] if exists else MOUSE_BUTTON_NONE)


static func _list_controls() -> Dictionary:
	var keys := _KEYS.duplicate()
	for modifier: String in _MODIFIERS:
		keys["Left" + modifier] = _MODIFIERS[modifier]
		keys["Right" + modifier] = _MODIFIERS[modifier]
	for letter in range(KEY_A, KEY_Z + 1):
		keys[char(letter)] = letter
	for digit in 10:
		keys["Alpha%d" % digit] = KEY_0 + digit
		keys["Keypad%d" % digit] = KEY_KP_0 + digit
	for step in 24:
		keys["F%d" % (step + 1)] = KEY_F1 + step
	var controls := {"WheelUp": "mouse:%d" % MOUSE_BUTTON_WHEEL_UP, "WheelDown": "mouse:%d" % MOUSE_BUTTON_WHEEL_DOWN}
	for name: String in keys:
		controls[name] = "key:%d" % keys[name]
	for button in 7:
		controls["Mouse%d" % button] = mouse_control(button)
	for button in _PAD_BUTTONS:
		controls["JoystickButton%d" % button] = "pad:%d" % button
		for pad in PADS:
			controls["Joystick%dButton%d" % [pad + 1, button]] = "pad:%d:%d" % [button, pad]
	return controls
