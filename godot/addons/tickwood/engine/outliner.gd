extends RefCounted
## Builds the entry tree's nodes in reading order, with references expanded and disabled branches left out.
## Trees that the entry never reaches may be unfinished.

const Catalogue := preload("../nodes/catalogue.gd")
const Signatures := preload("../nodes/signatures.gd")
const Scope := preload("scope.gd")
const Reader := preload("project_reader.gd")

var nodes: Array[TickwoodBehaviour] = []
## The root of each use of a tree.
var tree_roots: Array[TickwoodBehaviour] = []
## Each message is a key, so that a tree which is used twice is not faulted twice.
var problems: Dictionary = {}

var _types := Catalogue.types()
## The lists of trees that have each name.
var _trees: Dictionary = {}
## The names of the trees being expanded.
var _trail: Array[String] = []
## How many scopes have asked for each title.
var _titles: Dictionary = {}
var _is_past_limit := false


func outline(trees: Array, entry: Variant) -> void:
	for tree: Dictionary in trees:
		if not _trees.has(tree["name"]):
			_trees[tree["name"]] = []
		_trees[tree["name"]].append(tree)
		if entry == null and tree["name"].to_lower() == "root":
			entry = tree["name"]
	_add_tree("Root" if entry == null else entry, null, [], 1)


func _add_tree(name: String, reference: TickwoodBehaviour, given: Array, depth: int) -> void:
	var place := "The entry" if reference == null else reference.place
	var named: Array = _trees.get(name, [])
	if named.size() != 1:
		_complain(place, 'There is %s tree named "%s".' % ["no" if named.is_empty() else "more than one", name])
	elif name in _trail:
		_complain(place, 'The tree "%s" runs itself: %s.' % [name, " > ".join(_trail + [name])])
	elif named[0].get("root") == null or not _is_enabled(named[0]["root"]):
		_complain(place, 'The tree "%s" has no enabled root.' % name)
	else:
		_trail.append(name)
		var scope := _open_scope(named[0], reference, given)
		_add(named[0]["root"], reference, "" if reference == null else reference.key + "/", scope, depth)
		_trail.pop_back()


## A parameter of the entry that has no default holds null.
func _open_scope(tree: Dictionary, reference: TickwoodBehaviour, given: Array) -> Scope:
	var scope := Scope.new()
	var parameters: Array = tree.get("parameters", [])
	var locals: Array = tree.get("locals", [])
	var place := "The entry" if reference == null else reference.place
	if given.size() > parameters.size():
		_complain(place, "It takes %s, but has %d." % [TickwoodValues.counted(parameters.size(), "argument"), given.size()])
	# A dot would make a path of the key.
	var title := "" if parameters.is_empty() and locals.is_empty() else _unique(tree["name"].replace(".", "_"))
	for at in parameters.size():
		var name: String = parameters[at]["name"]
		var argument: Variant = given[at] if at < given.size() else parameters[at].get("default")
		var wanted: String = parameters[at]["kind"]
		var kind := Reader.kind_of(argument)
		_check_own_name(tree, scope, name)
		if kind == "" and reference != null:
			_complain(place, "It needs a value for %s." % name)
		elif not kind in ["", wanted, "key", "int" if wanted == "float" else ""]:
			_complain(place, "The value for %s must be %s, but is %s." % [name, wanted, kind])
		if kind != "key":
			scope.add_own(title, name, Reader.value_of(argument))
		else:
			scope.names[name] = argument["key"] if reference == null else reference.scope.stored(argument["key"])
	for local: Dictionary in locals:
		_check_own_name(tree, scope, local["key"])
		scope.add_own(title, local["key"], local.get("value"))
	return scope


func _check_own_name(tree: Dictionary, scope: Scope, name: String) -> void:
	var place := 'The tree "%s"' % tree["name"]
	if name == "" or "." in name:
		_complain(place, '"%s" cannot name a parameter or a local: it is empty, or has a dot.' % name)
	elif scope.names.has(name):
		_complain(place, '"%s" is among its parameters and locals more than once.' % name)


## Gives each title once as it is, and then with a number.
func _unique(title: String) -> String:
	_titles[title] = _titles.get(title, 0) + 1
	return title if _titles[title] == 1 else _unique("%s %d" % [title, _titles[title]])


func _add(json: Dictionary, parent: TickwoodBehaviour, via: String, scope: Scope, depth: int) -> void:
	if _is_past_limit or depth > Tickwood.MAX_NESTING or nodes.size() >= Tickwood.MAX_NODES:
		var limits := [Tickwood.MAX_NESTING, Tickwood.MAX_NODES]
		_complain("The entry", "With its references expanded, it is past the limit of %d levels or %d nodes." % limits)
		_is_past_limit = true
		return
	var type: Dictionary = _types.get(json["type"], {})
	var node := _create(json, type)
	node.key = via + json["id"].replace("\\", "\\\\").replace("/", "\\/")
	node.scope = scope
	if parent == null or parent.scope != scope:
		tree_roots.append(node)
	if parent != null:
		node.parent_index = parent.index
		parent.children.append(node)
	var children: Array = json["children"].filter(_is_enabled)
	var fault := ""
	if type.is_empty():
		_complain(node.place, 'The core dialect has no node type "%s".' % node.type)
	else:
		var signature: Dictionary = Signatures.BY_TYPE[node.type]
		_complain(node.place, _child_count_fault(signature.get("children", 0), children.size()))
		fault = _take_arguments(node, json, signature, children.size())
	if node.name == "" and node.type in ["task", "tree"]:
		_complain(node.place, "It needs a name.")
	elif node.type == "tree":
		_add_tree(node.name, node, json["args"], depth + 1)
	for child: Dictionary in children:
		_add(child, node, via, scope, depth + 1)
	_complain(node.place, node.prepare() if fault == "" else fault)


func _create(json: Dictionary, type: Dictionary) -> TickwoodBehaviour:
	var node: TickwoodBehaviour = type.get("script", TickwoodBehaviour).new()
	for setting: String in type.get("with", {}):
		node.set(setting, type["with"][setting])
	node.index = nodes.size()
	node.type = json["type"]
	node.name = json.get("name", "")
	node.title = node.name if node.type == "task" else json.get("label", "")
	if node.title == "":
		node.title = Signatures.BY_TYPE.get(node.type, {}).get("title", "")
	var title: String = json.get("label", json.get("name", node.type))
	node.place = '%s (id "%s") in tree "%s"' % [title, json["id"], _trail[-1]]
	nodes.append(node)
	return node


func _child_count_fault(wanted: int, count: int) -> String:
	if wanted == Signatures.MANY:
		return "" if count > 0 else "It takes at least 1 child, but has none."
	var takes := TickwoodValues.counted(wanted, "enabled child", "enabled children")
	return "" if count == wanted else "It takes %s, but has %d." % [takes, count]


## Gives what is wrong with them, or "".
func _take_arguments(node: TickwoodBehaviour, json: Dictionary, signature: Dictionary, child_count: int) -> String:
	var parameters: Array = signature.get("parameters", [])
	var given: Array = json["args"]
	var is_short: bool = given.size() < parameters.size() - signature.get("optional", 0)
	if is_short or (given.size() > parameters.size() and not signature.has("rest")):
		return "It takes %s, but has %d." % [TickwoodValues.counted(parameters.size(), "argument"), given.size()]
	for at in given.size():
		var kinds: Array = parameters[at] if at < parameters.size() else signature["rest"]
		var kind := Reader.kind_of(given[at])
		if not kind in kinds:
			return "Argument %d must be %s, but is %s." % [at + 1, " or ".join(kinds), kind]
		var child := at - parameters.size() if signature.has("per_child") else -1
		if child >= 0 and child < json["children"].size() and not _is_enabled(json["children"][child]):
			continue
		var value: Variant = Reader.value_of(given[at])
		if kind == "key":
			node.key_types[node.args.size()] = _key_type(kinds)
			node.key_names[node.args.size()] = value
		node.args.append(node.scope.stored(value) if kind == "key" else value)
	var count := node.args.size() - parameters.size()
	if signature.has("may_lack") and (count > child_count or count < child_count - signature["may_lack"]):
		var which := "each child but the last" if signature["may_lack"] > 0 else "each child"
		return "It needs an argument for %s, but has %d for %d." % [which, count, child_count]
	return ""


func _key_type(kinds: Array) -> String:
	if not "string" in kinds:
		return "a number"
	return "" if "int" in kinds else "text"


func _is_enabled(json: Dictionary) -> bool:
	return not json.get("disabled", false)


func _complain(place: String, message: String) -> void:
	if message != "":
		problems["%s: %s" % [place, message]] = true
