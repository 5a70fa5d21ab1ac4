class_name TickwoodTeam
extends RefCounted
## What the agents with one team name share: their team keys, and events. It lasts while it has an agent.
##
## A blackboard is a plain dictionary, which tells nobody of writes. So each member has a copy of the team's
## values, and whenever another member is about to be used, the changes of the one before are passed on.

## Weak references, by name.
static var _teams: Dictionary = {}

## The member whose blackboard was handed out last.
var holder: Member

var _values: Dictionary = {}
## Its agents, as keys.
var _agents: Dictionary = {}
## How many events have been posted.
var _serial := 0
## By event: its latest post, and the latest by anyone else, which is the one that its sender gets.
var _posts: Dictionary = {}


## One agent's part in a team.
class Member:
	var board: Dictionary
	## Its team keys, with the values that it last had from the team or gave to it.
	var known: Dictionary = {}
	## The last post that it has fetched.
	var serial := 0


class Post:
	var serial := 0
	var value: Variant
	var sender: Member


## Posts an event to every agent of the team. Each sees it throughout the next tick that it begins.
static func send(team: String, event: String, value: Variant = null) -> void:
	var found := _named(team)
	if found != null:
		found.post(event, value, null)


## The team of that name, which now counts the agent. Agents that are queued for deletion do not keep a team going,
## so a level that replaces another in the same frame starts with a new one.
static func enrol(name: String, agent: Node) -> TickwoodTeam:
	var team := _named(name)
	if team == null or not team._has_lasting_agent():
		team = TickwoodTeam.new()
		_teams[name] = weakref(team)
	team._agents[agent] = true
	return team


static func _named(name: String) -> TickwoodTeam:
	return _teams[name].get_ref() if _teams.has(name) else null


## Stops counting the agent.
func release(agent: Node) -> void:
	_agents.erase(agent)


## The team takes the blackboard's values of those keys, unless it has its own. Earlier posts are not for the newcomer.
func admit(board: Dictionary, keys: Array[String]) -> Member:
	var member := Member.new()
	member.board = board
	member.serial = _serial
	hand_to(member)
	for key in keys:
		if not _values.has(key):
			_values[key] = board.get(key)
		board[key] = _values[key]
		member.known[key] = _values[key]
	return member


## Passes on the member's last changes. Its blackboard keeps the team's values.
func dismiss(member: Member) -> void:
	hand_to(member)
	holder = null


## Brings the member's team keys up to date, and passes on what it has changed.
func hand_to(member: Member) -> void:
	if holder != member and holder != null:
		_exchange(holder)
	holder = member
	_exchange(member)


## For all members but the sender.
func post(event: String, value: Variant, sender: Member) -> void:
	var latest := Post.new()
	_serial += 1
	latest.serial = _serial
	latest.value = value
	latest.sender = sender
	var before: Array = _posts.get(event, [Post.new(), Post.new()])
	_posts[event] = [latest, before[1] if before[0].sender == sender else before[0]]


## Adds the events that others have posted since the member last asked.
func deliver(member: Member, into: Dictionary) -> void:
	if member.serial == _serial:
		return
	for event: String in _posts:
		var latest: Post = _posts[event][int(_posts[event][0].sender == member)]
		if latest.serial > member.serial:
			into[event] = latest.value
	member.serial = _serial


func _has_lasting_agent() -> bool:
	for agent: Node in _agents:
		var above := agent
		while above != null and not above.is_queued_for_deletion():
			above = above.get_parent()
		if above == null:
			return true
	return false


func _exchange(member: Member) -> void:
	var board := member.board
	var known := member.known
	for key: String in known:
		if is_same(board.get(key), known[key]):
			board[key] = _values[key]
		else:
			_values[key] = board.get(key)
		known[key] = _values[key]
