extends RefCounted
## The nodes with one child.


## Not and mute: translates the child's outcome.
class Mapping:
	extends TickwoodBehaviour
	var on_success := SUCCEEDED
	var on_failure := FAILED

	func _step(run: TickwoodRun) -> Tickwood.Status:
		begin(run)
		var status := children[0].tick(run)
		if status == RUNNING:
			return RUNNING
		return on_success if status == SUCCEEDED else on_failure


## Repeat and retry: starts the child again, on the next tick, each time that it gives `again`.
class Looping:
	extends TickwoodBehaviour
	var again: Tickwood.Status

	func _step(run: TickwoodRun) -> Tickwood.Status:
		if begin(run):
			run.counts[index] = 0
		var status := children[0].tick(run)
		if status != again:
			return status
		var limit := _round_half_to_even(number(run, 0))
		run.counts[index] += 1
		return again if run.counts[index] >= limit and limit != 0 else RUNNING

	func _round_half_to_even(value: float) -> float:
		return 2.0 * roundf(value / 2.0) if value - floorf(value) == 0.5 else roundf(value)


class Timeout:
	extends TickwoodBehaviour

	func _step(run: TickwoodRun) -> Tickwood.Status:
		var starting := begin(run)
		if starting:
			announce_timer(run, number(run, 0))
		var elapsed := run_timer(run, starting)
		if starting or not has_elapsed(elapsed, number(run, 0)):
			return children[0].tick(run)
		halt_children(run, index)
		return FAILED


## Counts its child's successes, and keeps the time of the last.
class Cooldown:
	extends TickwoodBehaviour

	func _step(run: TickwoodRun) -> Tickwood.Status:
		if run.counts[index] > 0 and not has_elapsed(run.clock - run.times[index], number(run, 0)):
			# The child can be running only if the duration has grown since it started.
			halt_children(run, index)
			return FAILED
		begin(run)
		var status := children[0].tick(run)
		if status == SUCCEEDED:
			run.counts[index] += 1
			run.times[index] = run.clock
			announce_timer(run, number(run, 0), "seconds", true)
		return status
