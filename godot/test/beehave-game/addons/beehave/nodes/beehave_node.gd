extends Node

enum { SUCCESS, FAILURE, RUNNING }


func tick(_actor: Node, _board: Blackboard) -> int:
	return SUCCESS


func before_run(_actor: Node, _board: Blackboard) -> void:
	pass


func after_run(_actor: Node, _board: Blackboard) -> void:
	pass


func interrupt(_actor: Node, _board: Blackboard) -> void:
	pass
