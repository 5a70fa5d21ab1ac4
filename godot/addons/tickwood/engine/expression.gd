class_name TickwoodExpression
extends RefCounted
## An expression over the blackboard, such as "health < 30".

const Parser := preload("expression_parser.gd")
const Functions := preload("functions.gd")
const Terms := preload("terms.gd")
const Scope := preload("scope.gd")
const Fault := TickwoodValues.Fault

## Why the text is not an expression, or "".
var syntax_error := ""
var term: Terms.Term

var _scope: Scope
var _scored: int
var _given: Dictionary
## The term of each key that it reads, by the name that it uses.
var _keys: Dictionary = {}


## Only a node's expression has a scope. A utility's score also has the index of the child that it is for.
## `given` has the terms of the names that are not plain keys.
func _init(source: String, scope: Scope = null, scored := -1, given := {}) -> void:
	_given = given
	_scope = scope
	_scored = scored
	var parser := Parser.new()
	var syntax := parser.parse(source)
	syntax_error = parser.error
	if syntax_error == "":
		term = _compile(syntax)
	if syntax_error != "":
		term = Terms.Constant.new(Fault.new(syntax_error))


## For an expression that is not a node's. Gives the value, or a [TickwoodValues.Fault].
func evaluate(board: Dictionary) -> Variant:
	var value: Variant = term.value(board, null)
	return Fault.new(explain(value, board)) if value is Fault else value


func key_names() -> Array:
	return _keys.keys()


## A null that an operator refuses is most often a key that nothing has set.
func explain(fault: Fault, board: Dictionary) -> String:
	var unset := _keys.keys().filter(func(name: String) -> bool: return _keys[name].value(board, null) == null)
	if unset.is_empty() or not fault.message.contains("null"):
		return fault.message
	return '%s There is no value in "%s".' % [fault.message, '", "'.join(unset)]


func _compile(syntax: Array) -> Terms.Term:
	var operator: String = syntax[0]
	if operator == "value":
		return Terms.Constant.new(syntax[1])
	if operator == "key" and _given.has(syntax[1]):
		return _given[syntax[1]]
	if operator == "key":
		_keys[syntax[1]] = Terms.Lookup.new(syntax[1] if _scope == null else _scope.stored(syntax[1]))
		return _keys[syntax[1]]
	var operands: Array[Terms.Term] = []
	for operand: Array in syntax.slice(2 if operator == "call" else 1):
		operands.append(_compile(operand))
	match operator:
		"call":
			if syntax_error == "":
				syntax_error = _refusal(syntax[1], operands.size())
			return Terms.Call.new(Functions.result_of.bind(syntax[1], _scored), operands)
		"negate":
			if operands[0] is Terms.Constant:
				return Terms.Constant.new(TickwoodValues.negate(operands[0].value({}, null)))
			return Terms.Call.new(func(values: Array, _run: Variant) -> Variant: return TickwoodValues.negate(values[0]), operands)
		"!":
			return Terms.Choice.new(operands[0], Terms.Constant.new(false), Terms.Constant.new(true))
		"?":
			return Terms.Choice.new(operands[0], operands[1], operands[2])
		"&&", "||":
			return Terms.Logical.new(operator, operands[0], operands[1])
	if operator in TickwoodValues.COMPARISONS:
		var fixed: Variant = operands[1].value({}, null) if operands[1] is Terms.Constant else null
		if fixed is float:
			return Terms.AgainstNumber.new(operator, operands[0], operands[1])
		if fixed is String and operator in ["==", "!="] and operands[0] is Terms.Lookup and not operands[0].is_path:
			return Terms.AgainstText.new(operator, operands[0], operands[1])
		return Terms.Comparison.new(operator, operands[0], operands[1])
	if operator in Terms.Arithmetic.SYMBOLS:
		return Terms.Arithmetic.new(operator, operands[0], operands[1])
	return Terms.Binary.new(operator, operands[0], operands[1])


## Why the function cannot be called here, or "".
func _refusal(name: String, count: int) -> String:
	if name == "isRunning" and _scored < 0:
		return "isRunning() works only in a Utility's score."
	if name in Functions.OF_AGENT and _scope == null:
		return "%s() works only in a node's expression." % name
	return Functions.refusal(name, count)
