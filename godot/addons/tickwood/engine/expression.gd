class_name TickwoodExpression
extends RefCounted
## An expression over the blackboard, such as "health < 30".

const Parser := preload("expression_parser.gd")

## Why the text is not an expression, or "".
var syntax_error := ""

var _syntax: Array


func _init(source: String) -> void:
	var parser := Parser.new()
	_syntax = parser.parse(source)
	syntax_error = parser.error


## Gives the value, or a [TickwoodValues.Fault].
func evaluate(blackboard: Dictionary) -> Variant:
	if syntax_error != "":
		return TickwoodValues.Fault.new(syntax_error)
	var value: Variant = _evaluate(_syntax, blackboard)
	# A null that an operator refuses is most often a key that nothing has set.
	if value is TickwoodValues.Fault and value.message.contains("null"):
		var unset: Array[String] = []
		_find_null_keys(_syntax, blackboard, unset)
		if not unset.is_empty():
			value.message += ' There is no value in "%s".' % '", "'.join(unset)
	return value


func _find_null_keys(syntax: Array, blackboard: Dictionary, found: Array[String]) -> void:
	if syntax[0] == "key":
		if _evaluate(syntax, blackboard) == null and not found.has(syntax[1]):
			found.append(syntax[1])
	elif syntax[0] != "value":
		for operand: Array in syntax.slice(1):
			_find_null_keys(operand, blackboard, found)


func _evaluate(syntax: Array, blackboard: Dictionary) -> Variant:
	var operator: String = syntax[0]
	if operator == "value":
		return syntax[1]
	if operator == "key":
		return TickwoodValues.living(blackboard.get(syntax[1]))
	var left: Variant = _evaluate(syntax[1], blackboard)
	if left is TickwoodValues.Fault:
		return left
	match operator:
		"!":
			return not TickwoodValues.is_truthy(left)
		"negate":
			return TickwoodValues.negate(left)
		"?":
			return _evaluate(syntax[2 if TickwoodValues.is_truthy(left) else 3], blackboard)
		"&&", "||":
			if TickwoodValues.is_truthy(left) == (operator == "||"):
				return operator == "||"
	var right: Variant = _evaluate(syntax[2], blackboard)
	if right is TickwoodValues.Fault:
		return right
	match operator:
		"&&", "||":
			return TickwoodValues.is_truthy(right)
		"field":
			return TickwoodValues.field_of(left, right)
	return TickwoodValues.apply(operator, left, right)
