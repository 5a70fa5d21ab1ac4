extends CharacterBody2D
## The tasks of the Guard example. Its tree is run by the TickwoodAgent below this node.

const Player := preload("player.gd")

const SPEED := 100.0
const SIGHT := 200.0
const REACH := 38.0
const SAFE_DISTANCE := 250.0
const SWING_SECONDS := 0.5
const HEALING_PER_SECOND := 30.0
const FULL_HEALTH := 100.0
const WAYPOINTS: Array[Vector2] = [Vector2(100, 100), Vector2(300, 100)]

@export var player: Player

@onready var _agent: TickwoodAgent = $TickwoodAgent
@onready var _body: Polygon2D = $Body
@onready var _health_label: Label = $Health


func _process(_delta: float) -> void:
	_health_label.text = "%d" % _agent.blackboard["health"]


func hurt(damage: float) -> void:
	_agent.blackboard["health"] = maxf(_agent.blackboard["health"] - damage, 0.0)


func task_has_target(task: TickwoodTask) -> bool:
	var is_in_sight := position.distance_to(player.position) <= SIGHT
	task.blackboard["target"] = player if is_in_sight else null
	return is_in_sight


func task_move_to_target() -> Tickwood.Status:
	if position.distance_to(player.position) <= REACH:
		return Tickwood.Status.SUCCEEDED
	return _walk(position.direction_to(player.position))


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


## The task's state is the waypoint that it is heading for, so a patrol goes on where it left off.
func task_patrol(task: TickwoodTask) -> Tickwood.Status:
	if task.state == null:
		task.state = 0
	if position.distance_to(WAYPOINTS[task.state]) <= SPEED * task.dt:
		task.state = (task.state + 1) % WAYPOINTS.size()
	return _walk(position.direction_to(WAYPOINTS[task.state]))


func task_flee(task: TickwoodTask) -> Tickwood.Status:
	var is_cornered := not task.is_starting and get_real_velocity().length() < 1.0
	if is_cornered or position.distance_to(player.position) >= SAFE_DISTANCE:
		return Tickwood.Status.SUCCEEDED
	return _walk(player.position.direction_to(position))


func task_heal(task: TickwoodTask) -> Tickwood.Status:
	var health := minf(task.blackboard["health"] + HEALING_PER_SECOND * task.dt, FULL_HEALTH)
	task.blackboard["health"] = health
	return Tickwood.Status.SUCCEEDED if health == FULL_HEALTH else Tickwood.Status.RUNNING


func _walk(direction: Vector2) -> Tickwood.Status:
	velocity = direction * SPEED
	move_and_slide()
	return Tickwood.Status.RUNNING
