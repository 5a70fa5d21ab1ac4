extends RefCounted
## Tables, by node index, that let a run go from one piece of work to the next without a call for each node above.

const Terms := preload("terms.gd")

## How the run's loop does a node.
enum Kind {
	## A task whose method takes nothing.
	BARE_TASK,
	## A task whose method takes only the TickwoodTask, and sees the agent's own blackboard.
	CONTEXT_TASK,
	## A check.
	TEST,
	## By a call of its `tick`.
	OTHER,
	## It only leads to its children, and its progress is the distance to the index of the current one.
	IN_ORDER,
	## As OTHER, for a node of one of the faster kinds that has the editor's checks round it.
	CHECKED,
}

## Tasks are OTHER here, since their kind depends on the actor's script.
var kinds := PackedInt32Array()
var parents := PackedInt32Array()
## The index that follows the node's branch.
var ends := PackedInt32Array()
## The node that does the next work, as far as the IN_ORDER nodes straight above decide that. If none, the node count.
var after_success := PackedInt32Array()
var after_failure := PackedInt32Array()
## The expression of each TEST.
var tests: Array[Terms.Term] = []


## No jump goes past the start of a node whose index is a key of `checked`.
func _init(nodes: Array[TickwoodBehaviour], checked := {}) -> void:
	for node in nodes:
		kinds.append(node.kind)
		parents.append(node.parent_index)
		tests.append(node.expressions[0].term if node.kind == Kind.TEST else null)
		ends.append(node.index + 1)
		after_success.append(nodes.size())
		after_failure.append(nodes.size())
	for index in range(nodes.size() - 1, 0, -1):
		ends[parents[index]] = maxi(ends[parents[index]], ends[index])
	for index in range(1, nodes.size()):
		var parent := parents[index]
		if kinds[parent] != Kind.IN_ORDER:
			continue
		after_success[index] = after_success[parent]
		after_failure[index] = after_failure[parent]
		var next := ends[index]
		if next < ends[parent]:
			while kinds[next] == Kind.IN_ORDER and not checked.has(next):
				next += 1
			if nodes[parent].get("carry_on") == Tickwood.Status.SUCCEEDED:
				after_success[index] = next
			else:
				after_failure[index] = next
