extends SceneTree
## Times 1,000 agents on a link with each setting, as many on a link with nothing set, and as many without a link.
## The three take turns. It prints the best round of each as JSON.

const Actor := preload("actor.gd")

const AGENTS := 1000
const ROUNDS := 40
const TICKS := 3


## The editor's end of one link.
class Editor:
	var server := TCPServer.new()
	var socket := WebSocketPeer.new()

	func _init() -> void:
		server.listen(0, "127.0.0.1")
		socket.inbound_buffer_size = 1 << 22

	func poll() -> void:
		if server.is_connection_available():
			socket.accept_stream(server.take_connection())
		socket.poll()
		while socket.get_available_packet_count() > 0:
			if JSON.parse_string(socket.get_packet().get_string_from_utf8())["type"] == "held":
				OS.crash("A stop was hit, so the trees would not be ticked.")

	func is_open() -> bool:
		return socket.get_ready_state() == WebSocketPeer.STATE_OPEN

	func send(message: Dictionary) -> void:
		socket.send_text(JSON.stringify(message))


var _editors: Array[Editor] = [Editor.new(), Editor.new()]


func _initialize() -> void:
	await process_frame
	var crowds := [_add_crowd(_editors[0]), _add_crowd(_editors[1]), _add_crowd(null)]
	while not (_editors[0].is_open() and _editors[1].is_open()):
		await _exchange()
	var results := []
	for setting: Dictionary in JSON.parse_string(OS.get_cmdline_user_args()[1]):
		_editors[0].send({"type": "survey", "on": setting.has("survey")})
		_editors[0].send({"type": "anyStops", "stops": setting.get("stops", []), "rules": setting.get("rules", [])})
		await _exchange()
		var best := [INF, INF, INF]
		for _round in ROUNDS:
			for at in crowds.size():
				best[at] = minf(best[at], _time(crowds[at]))
		await _exchange()
		results.append(best)
	print(JSON.stringify(results))
	quit()


func _exchange() -> void:
	for _frame in 10:
		await process_frame
		for editor in _editors:
			editor.poll()


func _time(agents: Array[TickwoodAgent]) -> float:
	var began := Time.get_ticks_usec()
	for _tick in TICKS:
		for agent in agents:
			agent.tick(0.02)
	return float(Time.get_ticks_usec() - began) / TICKS


func _add_crowd(editor: Editor) -> Array[TickwoodAgent]:
	var agents: Array[TickwoodAgent] = []
	for place in AGENTS:
		var agent := TickwoodAgent.new()
		agent.file = OS.get_cmdline_user_args()[0]
		agent.tick_mode = TickwoodAgent.TickMode.MANUAL
		if editor != null:
			agent.live_port = editor.server.get_local_port()
			agent.live_link = true
		var actor := Actor.new()
		actor.luck = place
		actor.add_child(agent)
		root.add_child(actor)
		agents.append(agent)
	return agents
