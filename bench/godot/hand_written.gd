extends RefCounted
## A behaviour tree as one would write it by hand: a Node for each node, and a script for each kind of leaf.

const _LEAF := """extends "res://hand_written.gd".Behaviour
func tick(actor: Actor, blackboard: Dictionary) -> Tickwood.Status:
	return %s
"""

## By the code of their result.
var _leaves: Dictionary = {}


class Behaviour:
	extends Node
	const Actor := preload("actor.gd")

	func tick(_actor: Actor, _blackboard: Dictionary) -> Tickwood.Status:
		return Tickwood.Status.FAILED


class InOrder:
	extends Behaviour
	var carry_on: Tickwood.Status
	var children: Array[Behaviour] = []
	var current := 0

	func tick(actor: Actor, blackboard: Dictionary) -> Tickwood.Status:
		for position in range(current, children.size()):
			var status := children[position].tick(actor, blackboard)
			if status != carry_on:
				current = position if status == Tickwood.Status.RUNNING else 0
				return status
		current = 0
		return carry_on


## `json` is a node of a project. A leaf has the GDScript that does its work as its `comment`.
func build(json: Dictionary) -> Behaviour:
	if not json.has("children"):
		var code: String = json["comment"]
		if not _leaves.has(code):
			_leaves[code] = GDScript.new()
			_leaves[code].source_code = _LEAF % code
			_leaves[code].reload()
		return _leaves[code].new()
	var parent := InOrder.new()
	parent.carry_on = Tickwood.Status.SUCCEEDED if json["type"] == "sequence" else Tickwood.Status.FAILED
	for child: Dictionary in json["children"]:
		parent.children.append(build(child))
		parent.add_child(parent.children[-1])
	return parent
