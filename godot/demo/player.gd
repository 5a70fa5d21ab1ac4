extends CharacterBody2D
## Walks with the arrow keys, and shoots with Space.

signal shot(damage: float)

const SPEED := 150.0

var health := 100.0

@onready var _health_label: Label = $Health


func _physics_process(_delta: float) -> void:
	velocity = Input.get_vector("ui_left", "ui_right", "ui_up", "ui_down") * SPEED
	move_and_slide()
	if Input.is_action_just_pressed("ui_select"):
		shot.emit(25.0)


func hurt(damage: float) -> void:
	health = maxf(health - damage, 0.0)
	_health_label.text = "%d" % health
