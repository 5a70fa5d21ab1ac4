extends Node2D
## Lets the Squad hear the player's shots.

@onready var _player: Node2D = $Player


func _on_player_shot(_damage: float) -> void:
	TickwoodTeam.send("Guards", "noise", _player.position)
