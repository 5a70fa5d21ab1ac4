class_name TickwoodExpression
extends RefCounted
## An expression over the blackboard, such as "health < 30", compiled to closures.

const Parser := preload("expression_parser.gd")
const Functions := preload("functions.gd")
const Fields := preload("fields.gd")
const Scope := preload("scope.gd")
const Fault := TickwoodValues.Fault

## Why the text is not an expression, or "".
var syntax_error := ""
## Takes the blackboard and the run, and gives the value or a Fault.
var compute: Callable

var _scope: Scope
var _scored: int
## The closure of each key that it reads, by the name that it uses.
var _keys: Dictionary = {}


## Only a node's expression has a scope. A utility's score also has the index of the child that it is for.
func _init(source: String, scope: Scope = null, scored := -1) -> void:
	_scope = scope
	_scored = scored
	var parser := Parser.new()
	var syntax := parser.parse(source)
	syntax_error = parser.error
	if syntax_error == "":
		compute = _compile(syntax)
	if syntax_error != "":
		compute = _constant(Fault.new(syntax_error))


## Gives the value, or a [TickwoodValues.Fault].
func evaluate(board: Dictionary, run: TickwoodRun = null) -> Variant:
	var value: Variant = compute.call(board, run)
	return Fault.new(explain(value, board)) if value is Fault else value


## A null that an operator refuses is most often a key that nothing has set.
func explain(fault: Fault, board: Dictionary) -> String:
	var unset := _keys.keys().filter(func(name: String) -> bool: return _keys[name].call(board, null) == null)
	if unset.is_empty() or not fault.message.contains("null"):
		return fault.message
	return '%s There is no value in "%s".' % [fault.message, '", "'.join(unset)]


func _compile(syntax: Array) -> Callable:
	var operator: String = syntax[0]
	if operator == "value":
		return _constant(syntax[1])
	if operator == "key":
		_keys[syntax[1]] = _key(_stored(syntax[1]))
		return _keys[syntax[1]]
	var operands: Array[Callable] = []
	for operand: Array in syntax.slice(2 if operator == "call" else 1):
		operands.append(_compile(operand))
	match operator:
		"call":
			return _call(syntax[1], operands)
		"!":
			return _choice(operands[0], _constant(false), _constant(true))
		"?":
			return _choice(operands[0], operands[1], operands[2])
		"&&", "||":
			return _logical(operands[0], operands[1], operator == "||")
		"negate":
			return _applying(func(values: Array) -> Variant: return TickwoodValues.negate(values[0]), operands)
	var general := _binary(operator, operands[0], operands[1])
	if operator in TickwoodValues.COMPARISONS and syntax[1][0] == "key" and syntax[2][0] == "value":
		var key := _stored(syntax[1][1])
		if syntax[2][1] is float and not "." in key:
			return _key_against_number(operator, key, syntax[2][1], general)
		if syntax[2][1] is String and operator in ["==", "!="] and not "." in key:
			return _key_against_text(operator == "==", key, syntax[2][1], general)
	return general


func _stored(name: String) -> String:
	return name if _scope == null else _scope.stored(name)


func _call(name: String, operands: Array[Callable]) -> Callable:
	var refusal := Functions.refusal(name, operands.size())
	if refusal == "" and name == "isRunning" and _scored < 0:
		refusal = "isRunning() works only in a Utility's score."
	elif refusal == "" and name in Functions.OF_AGENT and _scope == null:
		refusal = "%s() works only in a node's expression." % name
	if syntax_error == "":
		syntax_error = refusal
	return _of_agent(name, _scored) if name in Functions.OF_AGENT else _applying(Functions.named(name), operands)


static func _of_agent(name: String, scored: int) -> Callable:
	if name == "now":
		return func(_board: Dictionary, run: TickwoodRun) -> Variant: return run.clock
	if name == "random":
		return func(_board: Dictionary, run: TickwoodRun) -> Variant: return run.random()
	return func(_board: Dictionary, run: TickwoodRun) -> Variant: return run.is_running(scored)


static func _constant(value: Variant) -> Callable:
	return func(_board: Dictionary, _run: Object) -> Variant: return value


static func _key(key: String) -> Callable:
	if "." in key:
		return func(board: Dictionary, _run: Object) -> Variant: return Fields.read(key, board)
	return func(board: Dictionary, _run: Object) -> Variant:
		var value: Variant = board.get(key)
		return value if typeof(value) != TYPE_OBJECT else TickwoodValues.living(value)


static func _choice(test: Callable, when_true: Callable, when_false: Callable) -> Callable:
	return func(board: Dictionary, run: Object) -> Variant:
		var value: Variant = test.call(board, run)
		if not value is bool:
			if value is Fault:
				return value
			value = TickwoodValues.is_truthy(value)
		return when_true.call(board, run) if value else when_false.call(board, run)


## `decisive` is the truth of the left side that makes the right one needless.
static func _logical(left: Callable, right: Callable, decisive: bool) -> Callable:
	return func(board: Dictionary, run: Object) -> Variant:
		var value: Variant = left.call(board, run)
		if not value is bool:
			if value is Fault:
				return value
			value = TickwoodValues.is_truthy(value)
		if value == decisive:
			return value
		value = right.call(board, run)
		return value if value is bool or value is Fault else TickwoodValues.is_truthy(value)


static func _binary(operator: String, left: Callable, right: Callable) -> Callable:
	var on_numbers := TickwoodValues.on_numbers(operator)
	return func(board: Dictionary, run: Object) -> Variant:
		var first: Variant = left.call(board, run)
		if first is Fault:
			return first
		var second: Variant = right.call(board, run)
		if (first is float or first is int) and (second is float or second is int):
			return on_numbers.call(first, second)
		return second if second is Fault else TickwoodValues.apply(operator, first, second)


static func _applying(function: Callable, operands: Array[Callable]) -> Callable:
	return func(board: Dictionary, run: Object) -> Variant:
		var values := []
		for operand in operands:
			var value: Variant = operand.call(board, run)
			if value is Fault:
				return value
			values.append(value)
		return function.call(values)


## The commonest test, in one call. The operator is asked beforehand what it gives below, at and above the number.
static func _key_against_number(operator: String, key: String, number: float, general: Callable) -> Callable:
	var compare := TickwoodValues.on_numbers(operator)
	var answers: Array = [compare.call(-1, 0), compare.call(0, 0), compare.call(1, 0)]
	return func(board: Dictionary, run: Object) -> Variant:
		var value: Variant = board.get(key)
		if value is float or value is int:
			if value > number:
				return answers[2]
			if value < number:
				return answers[0]
			if value == number:
				return answers[1]
		return general.call(board, run)


static func _key_against_text(wants_same: bool, key: String, text: String, general: Callable) -> Callable:
	return func(board: Dictionary, run: Object) -> Variant:
		var value: Variant = board.get(key)
		return (value == text) == wants_same if value is String else general.call(board, run)
