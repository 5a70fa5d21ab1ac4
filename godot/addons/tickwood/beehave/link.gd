extends "../live/base_link.gd"
## Finds every BeehaveTree as it enters the scene tree, and offers it to the editor.

const Kinds := preload("kinds.gd")
const Roster := preload("roster.gd")
const Run := preload("run.gd")
const Shape := preload("shape.gd")
const Subclasses := preload("subclasses.gd")

const _ALWAYS_ABLE: Array[String] = ["set", "survey", "ticks", "skips"]
const _ABLE_IF_HELD: Array[String] = ["hold", "step", "stop"]

var _subclasses := Subclasses.new()
var _trees := Roster.new()
## By BeehaveTree.
var _runs: Dictionary = {}


func _init(port: int) -> void:
	super(port, _trees)
	name = "TickwoodBeehaveLink"


func _enter_tree() -> void:
	get_tree().node_added.connect(_on_node_added)
	if EngineDebugger.is_active():
		get_tree().physics_frame.connect(_subclasses.follow_reloads)
		get_tree().process_frame.connect(_subclasses.follow_reloads)
	# Those of the autoloads before this one have entered already.
	for node in get_tree().root.find_children("*", "", true, false):
		if node.is_inside_tree():
			_on_node_added(node)


func _on_node_added(node: Node) -> void:
	var kind := Kinds.of(node)
	if kind == Kinds.TREE and not _runs.has(node):
		_join(node)
	elif kind != "" and kind != Kinds.TREE and not _subclasses.is_swapped(node):
		var above := node.get_parent()
		while not Kinds.of(above) in ["", Kinds.TREE, Kinds.ACTION, Kinds.CONDITION]:
			above = above.get_parent()
		if _runs.has(above):
			_swap_branch(node)


func _swap_branch(node: Node) -> void:
	_subclasses.swap(node)
	for child in Shape.children_of(node):
		_swap_branch(child)


func _join(tree: Node) -> void:
	for child in Shape.children_of(tree):
		_swap_branch(child)
	var run := Run.new(tree)
	_runs[tree] = run
	run.ticked.connect(_on_ticked)
	tree.tree_exiting.connect(_leave_tree.bind(tree), CONNECT_ONE_SHOT)
	_reshape(run, Shape.new(tree, _subclasses))
	_roster.add(run)
	run.is_held = _is_held


func _leave_tree(tree: Node) -> void:
	var run: Run = _runs[tree]
	leave(run)
	run.take_shape(null)
	_runs.erase(tree)


func _reshape(run: Run, shape: Shape) -> void:
	run.take_shape(shape)
	var on_change := _on_children_changed.bind(run.tree.get_instance_id())
	for index in shape.nodes.size():
		var changed := shape.nodes[index].child_order_changed
		if not Kinds.is_leaf(shape.kinds[index]) and not changed.is_connected(on_change):
			changed.connect(on_change)


func _on_children_changed(tree_id: int) -> void:
	var run: Run = _runs.get(instance_from_id(tree_id))
	if run != null and not run.is_stale:
		run.is_stale = true
		_follow_changes.call_deferred(run)


## Renumbers a tree whose nodes the game has added, moved or removed. The editor then starts afresh with it.
func _follow_changes(run: Run) -> void:
	if not run.is_stale or not is_instance_valid(run.tree) or _runs.get(run.tree) != run:
		return
	run.is_stale = false
	var shape := Shape.new(run.tree, _subclasses)
	if shape.nodes == run.shape.nodes and shape.parents == run.shape.parents:
		return
	_reshape(run, shape)
	if run == _watched:
		# They name nodes by their old indexes.
		run.reporter.set_stops([])
		_send_watching()


func _on_ticked(dt: float) -> void:
	if _watched.shape.can_hold():
		report_tick(dt)
	else:
		_send_events({"dt": dt})


func _hello_fields(title: String) -> Dictionary:
	return {"name": title + " (beehave)", "can": _ALWAYS_ABLE + _ABLE_IF_HELD}


func _watching_fields() -> Dictionary:
	var shape: Shape = _watched.shape
	var can := _ALWAYS_ABLE + _ABLE_IF_HELD if shape.can_hold() else _ALWAYS_ABLE
	return {"running": _watched.running_nodes(), "unwatched": shape.unwatched, "can": can}


func _send_watching() -> void:
	_trees.describe_as(_watched)
	super()


func _set_hold(is_held: bool) -> void:
	super(is_held)
	for run: Run in _runs.values():
		run.is_held = is_held and (run == _watched or not _is_finishing_step)
