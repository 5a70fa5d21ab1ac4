extends RefCounted
## Finds the functions of a script and its bases that have an `await`. Godot tells this only by failing to compile.

const Kinds := preload("kinds.gd")

static var _text_or_comment := RegEx.create_from_string("(?s)(\"{3}|'{3}|\"|')(?:\\\\.|.)*?\\1|#[^\\n]*")
static var _function := RegEx.create_from_string("(?m)^(?:@.* )?func ([^\\s(]+)(.*(?:\\n(?:[\\t )].*|\\r?$))*)")
static var _word := RegEx.create_from_string("[\\p{L}\\p{N}_]+")

## By function: the words in it, as keys.
var _words: Dictionary = {}
## The functions of scripts that were exported without their source.
var _unread: Array = []


func _init(script: Script) -> void:
	var source := "\n".join(Kinds.chain_of(script).map(func(one: Script) -> String: return one.source_code))
	if not script.has_source_code():
		_unread = script.get_script_method_list().map(func(method: Dictionary) -> String: return method["name"])
	if not "await" in source:
		return
	for function in _function.search_all(_text_or_comment.sub(source, "", true)):
		_words.merge({function.get_string(1): {}})
		for word in _word.search_all(function.get_string(2)):
			_words[function.get_string(1)][word.get_string()] = true


func is_in(function: String) -> bool:
	return _words.get(function, {}).has("await")


## Whether the function, or one that it leads to, has one.
func may_follow(function: String) -> bool:
	var reached := [function]
	for name: String in reached:
		reached.append_array(_words.get(name, {}).keys().filter(func(word: String) -> bool: return word in _words and not word in reached))
	return function in _unread or reached.any(is_in)
