extends CharacterBody2D
## The tasks of the Squad example. The guards differ in the Tree of the TickwoodAgent below them.

const Player := preload("player.gd")

const HEARING := 130.0
const REACH := 38.0
const SWING_SECONDS := 0.5
const SPEECH_SECONDS := 1.5
const WAYPOINTS: Array[Vector2] = [Vector2(420, 70), Vector2(420, 330)]

@export var player: Player
@export var speed := 100.0
@export var sight := 130.0

var _speech_left := 0.0

@onready var _agent: TickwoodAgent = $TickwoodAgent
@onready var _body: Polygon2D = $Body
@onready var _label: Label = $Label


func _physics_process(delta: float) -> void:
	_agent.blackboard["target"] = str(player.name) if _sees_player() else null
	_speech_left -= delta
	if _speech_left <= 0:
		_label.text = name


func task_hears_steps() -> bool:
	return position.distance_to(player.position) <= HEARING


func task_in_reach() -> bool:
	return position.distance_to(player.position) <= REACH


func task_patrol(task: TickwoodTask) -> Tickwood.Status:
	if task.state == null:
		task.state = 0
	if task_move_to(task, WAYPOINTS[task.state]) == Tickwood.Status.SUCCEEDED:
		task.state = (task.state + 1) % WAYPOINTS.size()
	return Tickwood.Status.RUNNING


func task_move_to(task: TickwoodTask, place: Vector2) -> Tickwood.Status:
	if position.distance_to(place) <= speed * task.dt:
		return Tickwood.Status.SUCCEEDED
	velocity = position.direction_to(place) * speed
	move_and_slide()
	return Tickwood.Status.RUNNING


func task_chase(task: TickwoodTask) -> Tickwood.Status:
	return Tickwood.Status.SUCCEEDED if task_in_reach() else task_move_to(task, player.position)


func task_attack(task: TickwoodTask) -> Tickwood.Status:
	task.state = 0.0 if task.is_starting else task.state + task.dt
	_body.rotation = task.state / SWING_SECONDS * PI / 2
	if task.state < SWING_SECONDS:
		return Tickwood.Status.RUNNING
	_body.rotation = 0.0
	player.hurt(10.0)
	return Tickwood.Status.SUCCEEDED


func _on_attack_halted() -> void:
	_body.rotation = 0.0


func task_set_colour(colour: String) -> bool:
	_body.color = Color(colour)
	return true


func task_say(text: String) -> bool:
	_label.text = text
	_speech_left = SPEECH_SECONDS
	return true


func _sees_player() -> bool:
	if position.distance_to(player.position) > sight:
		return false
	var ray := PhysicsRayQueryParameters2D.create(position, player.position, collision_mask)
	return get_world_2d().direct_space_state.intersect_ray(ray).get("collider") == player
