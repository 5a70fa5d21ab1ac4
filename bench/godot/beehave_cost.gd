extends SceneTree
## Prints the microseconds that the autoload adds to a tick of a dozen stand-in nodes, and takes to survey one tree.
## Its argument is the leaves' script.

const _TREES := 100
const _ROUNDS := 40
const _NODES := "res://addons/beehave/nodes/"

var _leaf: String


func _initialize() -> void:
	await process_frame
	_leaf = OS.get_cmdline_user_args()[0]
	var plain := _spawn()
	# Out of the scene tree, they escape the autoload and can still be ticked.
	for tree in plain:
		root.remove_child(tree)
	var link: Node = load("res://addons/tickwood/beehave/link.gd").new(0)
	root.add_child(link)
	link.set_process(false)
	var started := Time.get_ticks_usec()
	var swapped := _spawn()
	var spawn := float(Time.get_ticks_usec() - started) / _TREES
	# With no server, the program must be counted as taken for its trees to be surveyed.
	link._roster._offered[1] = true
	var best := {"plain": INF, "swapped": INF, "survey": INF}
	for _round in _ROUNDS:
		best["plain"] = minf(best["plain"], _time(_tick_all.bind(plain)))
		best["swapped"] = minf(best["swapped"], _time(_tick_all.bind(swapped)))
		best["survey"] = minf(best["survey"], _time(link._survey.send.bind(link._connection, link._roster)))
	print(JSON.stringify({"added": best["swapped"] - best["plain"], "survey": best["survey"], "spawn": spawn}))
	for tree in plain:
		tree.free()
	quit()


func _time(work: Callable) -> float:
	var started := Time.get_ticks_usec()
	work.call()
	return float(Time.get_ticks_usec() - started) / _TREES


func _tick_all(trees: Array[Node]) -> void:
	for tree in trees:
		tree.tick()


## Every node starts, ticks and ends in every tick.
func _spawn() -> Array[Node]:
	var trees: Array[Node] = []
	for _count in _TREES:
		var tree: Node = load(_NODES + "beehave_tree.gd").new()
		var top := _add(tree, "composites/sequence_reactive.gd")
		for _branch in 2:
			var sequence := _add(top, "composites/sequence_reactive.gd")
			for _place in 4:
				sequence.add_child(load(_leaf).new())
		root.add_child(tree)
		trees.append(tree)
	return trees


func _add(parent: Node, file: String) -> Node:
	var node: Node = load(_NODES + file).new()
	parent.add_child(node)
	return node
