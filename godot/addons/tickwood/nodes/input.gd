extends RefCounted
## The nodes that read the player's controls.


## Its first argument, if it has one, names a control of its device.
class Reading:
	extends TickwoodBehaviour
	var device := TickwoodControls.Device.KEY

	func _step(run: TickwoodRun) -> Tickwood.Status:
		if args.is_empty():
			return _read(run, "")
		var control := run.controls.find(device, argument(run, 0))
		if control != "":
			return _read(run, control)
		if device == TickwoodControls.Device.BUTTON:
			return fault(run, 'The input map has no action named "%s".' % argument(run, 0))
		var hint := 'Use Unity\'s KeyCode names, such as "A", "Alpha1" or "LeftArrow".'
		return fault(run, 'There is no key named "%s". %s' % [argument(run, 0), hint])

	func _read(_run: TickwoodRun, _control: String) -> Tickwood.Status:
		return FAILED


## Succeeds if the control is "down", "up" or "held", as `change` says, and gives `otherwise` if not.
class Watch:
	extends Reading
	var change: String
	var otherwise: Tickwood.Status

	func _read(run: TickwoodRun, control: String) -> Tickwood.Status:
		begin(run)
		if change == "held":
			return SUCCEEDED if run.controls.is_held(control) else otherwise
		var changed := run.controls.down if change == "down" else run.controls.up
		return SUCCEEDED if changed.has(control) else otherwise


class AnyKey:
	extends Reading

	func _read(run: TickwoodRun, _control: String) -> Tickwood.Status:
		return SUCCEEDED if not begin(run) and run.controls.any_went_down else RUNNING


class NextKey:
	extends Reading

	func _read(run: TickwoodRun, control: String) -> Tickwood.Status:
		if begin(run) or not run.controls.any_went_down or Input.get_mouse_button_mask() != 0:
			return RUNNING
		return SUCCEEDED if run.controls.down.has(control) else FAILED


class HoldKey:
	extends Reading
	const KEY_IS_DOWN := 2

	func _read(run: TickwoodRun, control: String) -> Tickwood.Status:
		begin(run)
		var pressed := run.controls.down.has(control)
		if pressed:
			run.progress[index] = KEY_IS_DOWN
		if run.progress[index] != KEY_IS_DOWN:
			return RUNNING
		var held_for := run_timer(run, pressed)
		if not run.controls.up.has(control):
			return RUNNING
		return SUCCEEDED if has_elapsed(held_for, number(run, 1)) else FAILED
