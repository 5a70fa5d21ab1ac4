extends RefCounted
## Reads an expression into nested lists, each an operator followed by its operands. A call has its name first.

const _PRECEDENCE := {
	"||": 1, "&&": 2, "==": 3, "!=": 3, "<": 4, "<=": 4, ">": 4, ">=": 4, "+": 5, "-": 5, "*": 6, "/": 6, "%": 6
}
const _WORDS := {"true": true, "false": false, "null": null}
const _ESCAPES := {"n": "\n", "r": "\r", "t": "\t", "b": "\b", "f": "\f", "v": "\v"}

const _NUMBER := "(?<number>(?:[0-9]+\\.?[0-9]*|\\.[0-9]+)(?:[eE][-+]?[0-9]+)?)"
const _TEXT := "(?<text>'(?:[^'\\\\]|\\\\.)*'|\"(?:[^\"\\\\]|\\\\.)*\")"
const _NAME := "(?<name>(?:[A-Za-z0-9_$]|[^\\x00-\\x7f])+)"
const _SYMBOL := "[=!]==?|[<>]=|&&|\\|\\||\\?\\.|[^ \\t\\r\\n]"

static var _token := RegEx.create_from_string("(?s)" + "|".join([_NUMBER, _TEXT, _NAME, _SYMBOL]))
## Any character outside ASCII counts as a letter, so "hp＜3" would quietly be one missing key.
static var _look_alike := RegEx.create_from_string(
	"^[０-９]|[\\p{Z}\\x{200B}\\x{FEFF}！-／：-＠［-＾｛-～‘’“”「」≤≥≦≧≠×÷−]"
)

## The first thing that is wrong, or "".
var error := ""

## Those not yet read, the next one last.
var _tokens: Array[RegExMatch] = []
var _depth := 0


func parse(source: String) -> Array:
	if source.length() > Tickwood.MAX_EXPRESSION_LENGTH:
		return _fail("The expression is longer than the limit of %d characters." % Tickwood.MAX_EXPRESSION_LENGTH)
	_tokens = _token.search_all(source)
	_tokens.reverse()
	return _fail("The expression is empty.") if _tokens.is_empty() else _until("")


## Separators round a single value mean nothing, as in the editor.
func _until(closer: String) -> Array:
	_skip_separators()
	var syntax := _choice()
	if _take(";") or _take(","):
		_skip_separators()
	_expect(closer)
	return syntax


## The editor refuses a space before one, unless it follows the value.
func _skip_separators() -> void:
	while _peek() in [";", ","] and (_tokens[-1].get_start() == 0 or _tokens[-1].subject[_tokens[-1].get_start() - 1] > " "):
		_tokens.pop_back()


func _choice() -> Array:
	var test := _binary(1)
	if not _take("?"):
		return test
	var when_true := _nested(_choice)
	_expect(":")
	return ["?", test, when_true, _nested(_choice)]


func _binary(weakest: int) -> Array:
	var left := _operand()
	while _PRECEDENCE.get(_peek(), 0) >= weakest:
		var operator: String = _tokens.pop_back().get_string()
		left = [operator, left, _nested(_binary.bind(_PRECEDENCE[operator] + 1))]
	return left


func _operand() -> Array:
	if _take("!"):
		return ["!", _nested(_operand)]
	if _take("-"):
		return ["negate", _nested(_operand)]
	if _next_is("number"):
		var digits: String = _tokens.pop_back().get_string()
		var number := digits.to_float()
		return ["value", number] if is_finite(number) else _fail(digits + " is too large a number.")
	var syntax := _primary()
	while _peek() in [".", "?.", "[", "("]:
		if _take("("):
			syntax = ["call", syntax[1]] + _arguments() if syntax[0] == "key" else _fail("An expression cannot call a method.")
			continue
		var has_dot := _take(".")
		if not has_dot:
			_take("?.")
		if not has_dot and _take("["):
			syntax = ["field", syntax, _nested(_choice)]
			_expect("]")
		else:
			syntax = ["field", syntax, ["value", _name()]]
	return syntax


## As in the editor, there is a comma between every two of them or between none.
func _arguments() -> Array:
	var arguments := []
	var has_commas := false
	while error == "" and not _take(")"):
		if arguments.size() == 1:
			has_commas = _take(",")
		elif has_commas:
			_expect(",")
		arguments.append(_nested(_choice))
	return arguments


func _primary() -> Array:
	if _take("("):
		return _nested(_until.bind(")"))
	if _next_is("text"):
		return ["value", _unquote(_tokens.pop_back().get_string())]
	var name := _name()
	if name.begins_with("$"):
		return _fail("In an expression, write %s without the $." % name)
	return ["value", _WORDS[name]] if _WORDS.has(name) else ["key", name]


func _name() -> String:
	if not _next_is("name"):
		_fail_at_next()
		return ""
	var name: String = _tokens.pop_back().get_string()
	var found := _look_alike.search(name)
	if found != null:
		_fail('"%s" holds "%s": type spaces, digits, quotes and operators in plain ASCII.' % [name, found.get_string()])
	return name


func _unquote(quoted: String) -> String:
	var text := ""
	var is_escaped := false
	for character in quoted.substr(1, quoted.length() - 2):
		if is_escaped or character != "\\":
			text += _ESCAPES.get(character, character) if is_escaped else character
		is_escaped = character == "\\" and not is_escaped
	return text


func _nested(read: Callable) -> Array:
	if _depth >= Tickwood.MAX_EXPRESSION_NESTING:
		return _fail("The expression is nested deeper than the limit of %d levels." % _depth)
	_depth += 1
	var syntax: Array = read.call()
	_depth -= 1
	return syntax


func _peek() -> String:
	return "" if _tokens.is_empty() else _tokens[-1].get_string()


func _next_is(kind: String) -> bool:
	return not _tokens.is_empty() and _tokens[-1].get_string(kind) != ""


func _take(symbol: String) -> bool:
	var is_next := _peek() == symbol
	if is_next:
		_tokens.pop_back()
	return is_next


func _expect(symbol: String) -> void:
	if not _take(symbol):
		_fail_at_next()


func _fail_at_next() -> void:
	var hint := " To compare, write == or !=." if _peek() in ["=", "===", "!=="] else ""
	_fail("The expression ends too soon." if _tokens.is_empty() else 'Unexpected "%s".%s' % [_peek(), hint])


## Drops the remaining tokens, which ends the reading.
func _fail(message: String) -> Array:
	if error == "":
		error = message
	_tokens.clear()
	return ["value", null]
