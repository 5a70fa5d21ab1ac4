extends RefCounted
## A WebSocket to the editor's server that never waits, and keeps trying to connect.

signal opened
signal closed
signal received(message: Dictionary)

const MAX_MESSAGE_BYTES := 4 * 1024 * 1024

const _BACKLOG_BYTES := 1024 * 1024
const _RETRY_MS := 1000
## Enough for a full backlog of the smallest messages.
const _MOST_QUEUED := 1 << 17

var is_open := false

var _address: String
var _socket: WebSocketPeer
var _retry_at := 0


func _init(port: int) -> void:
	_address = "ws://127.0.0.1:%d/live/game" % port


func poll() -> void:
	if _socket == null:
		if Time.get_ticks_msec() < _retry_at:
			return
		_connect()
	_socket.poll()
	if not is_open and _socket.get_ready_state() == WebSocketPeer.STATE_OPEN:
		is_open = true
		opened.emit()
	while _socket.get_available_packet_count() > 0:
		var message: Variant = JSON.parse_string(_socket.get_packet().get_string_from_utf8())
		if message is Dictionary:
			received.emit(message)
	if _socket.get_ready_state() >= WebSocketPeer.STATE_CLOSING:
		close()


func close() -> void:
	_socket = null
	_retry_at = Time.get_ticks_msec() + _RETRY_MS
	if is_open:
		is_open = false
		closed.emit()


func is_backed_up() -> bool:
	return is_open and _socket.get_current_outbound_buffered_amount() > _BACKLOG_BYTES


func is_drained() -> bool:
	return is_open and _socket.get_current_outbound_buffered_amount() == 0


## False if the message was not sent, because it is too large or the socket cannot take it.
func send(message: Dictionary) -> bool:
	if not is_open or _socket.get_ready_state() != WebSocketPeer.STATE_OPEN:
		return false
	var bytes := TickwoodJson.of_data(message).to_utf8_buffer()
	return bytes.size() <= MAX_MESSAGE_BYTES and _socket.send(bytes, WebSocketPeer.WRITE_MODE_TEXT) == OK


func _connect() -> void:
	_socket = WebSocketPeer.new()
	_socket.inbound_buffer_size = MAX_MESSAGE_BYTES
	_socket.outbound_buffer_size = 4 * MAX_MESSAGE_BYTES
	_socket.max_queued_packets = _MOST_QUEUED
	_socket.connect_to_url(_address)
