extends RefCounted
## The nodes with several children. `carry_on` is the result that lets one go on to its next child.


## Sequence and fallback: resumes where it had got to. Its progress is its current child's index less its own.
class InOrder:
	extends TickwoodBehaviour
	var carry_on: Tickwood.Status

	func prepare() -> String:
		kind = Kind.IN_ORDER
		return ""

	func _step(run: TickwoodRun) -> Tickwood.Status:
		for child in children:
			if child.index - index >= run.progress[index]:
				run.progress[index] = child.index - index
				var status := child.tick(run)
				if status != carry_on:
					return status
		return carry_on

	func on_edit(run: TickwoodRun) -> void:
		run.progress[index] = 1
		for child in children:
			if run.is_running(child.index):
				run.progress[index] = child.index - index
				break


## Goes from the first child on every tick, then halts whatever ran further down.
class Reactive:
	extends TickwoodBehaviour
	var carry_on: Tickwood.Status

	func _step(run: TickwoodRun) -> Tickwood.Status:
		var starting := begin(run)
		for position in children.size():
			var status := children[position].tick(run)
			if status != carry_on:
				if not starting:
					halt_children(run, index, position + 1)
				return status
		return carry_on


## Parallel and race: ticks all unfinished children, until all have given `carry_on` or one the opposite.
class Together:
	extends TickwoodBehaviour
	var carry_on: Tickwood.Status

	func _step(run: TickwoodRun) -> Tickwood.Status:
		begin(run)
		var result := carry_on
		for child in children:
			if run.progress[child.index] == TickwoodRun.DONE:
				continue
			var status := child.tick(run)
			if status == carry_on:
				run.progress[child.index] = TickwoodRun.DONE
				continue
			result = status
			if status != RUNNING:
				break
		if result != RUNNING:
			halt_children(run, index)
		return result


class While:
	extends TickwoodBehaviour
	const CONDITION_HAS_PASSED := 2

	func _step(run: TickwoodRun) -> Tickwood.Status:
		begin(run)
		var status := children[0].tick(run)
		if status == SUCCEEDED:
			run.progress[index] = CONDITION_HAS_PASSED
		if status != FAILED and run.progress[index] == CONDITION_HAS_PASSED:
			status = children[1].tick(run)
		if status != RUNNING:
			halt_children(run, index)
		return status


## Its progress is its chosen child's position plus one.
class Weighted:
	extends TickwoodBehaviour

	func _step(run: TickwoodRun) -> Tickwood.Status:
		if run.progress[index] == TickwoodRun.IDLE:
			run.progress[index] = _draw(run) + 1
		var chosen := run.progress[index] - 1
		return children[chosen].tick(run) if chosen >= 0 else FAILED

	func on_edit(run: TickwoodRun) -> void:
		var running := children.map(func(child: TickwoodBehaviour) -> bool: return run.is_running(child.index))
		run.progress[index] = running.find(true) + 1

	## The chosen child's position, or -1 if the weights allow none.
	func _draw(run: TickwoodRun) -> int:
		var chance := run.random()
		var weighted := mini(args.size(), children.size())
		var given := 0.0
		for position in weighted:
			if number(run, position) < 0:
				return -1
			given += number(run, position)
		var mean := given / weighted if given > 0 else 1.0
		var remaining := chance * (given + mean * (children.size() - weighted))
		var chosen := -1
		for position in children.size():
			var weight := number(run, position) if position < weighted else mean
			if weight > 0 and remaining >= 0:
				chosen = position
			remaining -= weight
		return chosen
