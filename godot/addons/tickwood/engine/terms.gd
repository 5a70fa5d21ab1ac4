extends RefCounted
## The parts of a compiled expression. A call costs more than most operators do, so the common ones read their own keys.

const Fields := preload("fields.gd")
const Fault := TickwoodValues.Fault


class Term:
	## Gives the value or a Fault. `run` is null outside a node.
	func value(_board: Dictionary, _run: Variant) -> Variant:
		return null


class Constant:
	extends Term
	var fixed: Variant

	func _init(given: Variant) -> void:
		fixed = given

	func value(_board: Dictionary, _run: Variant) -> Variant:
		return fixed


class Lookup:
	extends Term
	var key: String
	var is_path: bool

	func _init(name: String) -> void:
		key = name
		is_path = "." in name

	func value(board: Dictionary, _run: Variant) -> Variant:
		var found: Variant = Fields.read(key, board) if is_path else board.get(key)
		return found if typeof(found) != TYPE_OBJECT else TickwoodValues.living(found)


## Calls a function with the list of its operands' values, and the run.
class Call:
	extends Term
	var function: Callable
	var operands: Array[Term]

	func _init(called: Callable, given: Array[Term]) -> void:
		function = called
		operands = given

	func value(board: Dictionary, run: Variant) -> Variant:
		var values := []
		for operand in operands:
			var found: Variant = operand.value(board, run)
			if found is Fault:
				return found
			values.append(found)
		return function.call(values, run)


class Choice:
	extends Term
	var test: Term
	var when_true: Term
	var when_false: Term

	func _init(first: Term, second: Term, third: Term) -> void:
		test = first
		when_true = second
		when_false = third

	func value(board: Dictionary, run: Variant) -> Variant:
		var found: Variant = test.value(board, run)
		if not found is bool:
			if found is Fault:
				return found
			found = TickwoodValues.is_truthy(found)
		return when_true.value(board, run) if found else when_false.value(board, run)


class Logical:
	extends Term
	var left: Term
	var right: Term
	## The truth of the left side that makes the right one needless.
	var decisive: bool

	func _init(symbol: String, first: Term, second: Term) -> void:
		decisive = symbol == "||"
		left = first
		right = second

	func value(board: Dictionary, run: Variant) -> Variant:
		var found: Variant = left.value(board, run)
		if not found is bool:
			if found is Fault:
				return found
			found = TickwoodValues.is_truthy(found)
		if found == decisive:
			return found
		found = right.value(board, run)
		if found is bool or found is Fault:
			return found
		return TickwoodValues.is_truthy(found)


## An operator that needs both values. Its subclasses answer for the commonest values without a further call.
class Binary:
	extends Term
	var symbol: String
	var left: Term
	var right: Term
	## Whether the operand is only a key, and which.
	var has_left_key: bool
	var left_key: String
	var has_right_key: bool
	var right_key: String
	## The value of a right operand that is written out, or else null.
	var fixed: Variant

	func _init(operator: String, first: Term, second: Term) -> void:
		symbol = operator
		left = first
		right = second
		has_left_key = first is Lookup and not first.is_path
		left_key = first.key if has_left_key else ""
		has_right_key = second is Lookup and not second.is_path
		right_key = second.key if has_right_key else ""
		fixed = second.fixed if second is Constant else null

	func value(board: Dictionary, run: Variant) -> Variant:
		return given_left(left.value(board, run), board, run)

	func given_left(first: Variant, board: Dictionary, run: Variant) -> Variant:
		first = TickwoodValues.living(first)
		return first if first is Fault else given_both(first, right.value(board, run))

	func given_both(first: Variant, second: Variant) -> Variant:
		second = TickwoodValues.living(second)
		return second if second is Fault else TickwoodValues.apply(symbol, first, second)


## The operator is asked beforehand what it gives for a number below, at and above another.
class Comparison:
	extends Binary
	var below: bool
	var same: bool
	var above: bool

	func _init(operator: String, first: Term, second: Term) -> void:
		super(operator, first, second)
		below = TickwoodValues.apply(symbol, 0, 1)
		same = TickwoodValues.apply(symbol, 0, 0)
		above = TickwoodValues.apply(symbol, 1, 0)

	func value(board: Dictionary, run: Variant) -> Variant:
		var first: Variant = board.get(left_key) if has_left_key else left.value(board, run)
		if first is float or first is int:
			var second: Variant = board.get(right_key) if has_right_key else right.value(board, run)
			if second is float or second is int:
				if first > second:
					return above
				if first < second:
					return below
				if first == second:
					return same
			return given_both(first, second)
		return given_left(first, board, run)


## A comparison with a number that is written out.
class AgainstNumber:
	extends Comparison
	var number: float

	func _init(operator: String, first: Term, second: Term) -> void:
		super(operator, first, second)
		number = fixed

	func value(board: Dictionary, run: Variant) -> Variant:
		var first: Variant = board.get(left_key) if has_left_key else left.value(board, run)
		if first is float or first is int:
			var found: float = first
			if found > number:
				return above
			if found < number:
				return below
			if found == number:
				return same
		return given_left(first, board, run)


## A test of whether a key holds a text that is written out.
class AgainstText:
	extends Comparison

	func value(board: Dictionary, run: Variant) -> Variant:
		var first: Variant = board.get(left_key)
		if first is String:
			return same if first == fixed else above
		return given_left(first, board, run)


class Arithmetic:
	extends Binary
	## The place of its symbol in SYMBOLS.
	var place: int

	const SYMBOLS: Array[String] = ["+", "-", "*", "/"]

	func _init(operator: String, first: Term, second: Term) -> void:
		super(operator, first, second)
		place = SYMBOLS.find(operator)

	func value(board: Dictionary, run: Variant) -> Variant:
		var first: Variant = board.get(left_key) if has_left_key else left.value(board, run)
		if not (first is float or first is int):
			return given_left(first, board, run)
		var second: Variant = fixed if fixed is float else board.get(right_key) if has_right_key else right.value(board, run)
		if second is float or second is int:
			var a: float = first
			var b: float = second
			var result := (a - b if place else a + b) if place < 2 else (a * b if place == 2 else a / b)
			if is_finite(result):
				return result
		return given_both(first, second)
