import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { writeGdscript } from '../../src/dialects/core/gdscript.ts';
import { loadProject } from '../../src/library/load.ts';
import { FAILED, SUCCEEDED, play, withAgent } from './testing/agents.ts';
import { answerCases, scratchFile } from './testing/godot.ts';
import { node, parent, projectText, task } from './testing/projects.ts';

const SPAWN = `
func spawn(file, settings):
	var agent = TickwoodAgent.new()
	agent.file = file
	agent.tick_mode = TickwoodAgent.TickMode.MANUAL
	for setting in settings:
		agent.set(setting, settings[setting])
	add_child(agent)
	return agent
`;

test('a team shares what the game writes at once, hears events, and ends with its last agent', () => {
  const { answer, errors } = play(
    node('on', 'noise', 'heard'),
    `${SPAWN}
func play(alone):
	var all = [spawn(alone.file, {"team": "red"}), spawn(alone.file, {"team": "red"}), spawn(alone.file, {"team": "blue"}), alone]
	var seen = []
	var note = func(key): seen.append(all.map(func(agent): return agent.blackboard.get(key)))
	all[0].blackboard["alert"] = 1
	note.call("alert")
	alone.team = "red"
	all[0].team = ""
	all[1].blackboard["alert"] = 2
	note.call("alert")
	TickwoodTeam.send("red", "noise", "bang")
	TickwoodTeam.send("nobody", "noise")
	all[2].send("noise", "psst")
	for _round in 2:
		seen.append(all.map(func(agent): return agent.tick() == Tickwood.Status.SUCCEEDED))
	note.call("heard")
	all[2].blackboard["alert"] = 3
	all[2].tick()
	all[2].free()
	return seen + [spawn(alone.file, {"team": "blue"}).blackboard["alert"]]`,
    { blackboard: [{ key: 'alert', value: 0, team: true }] },
  );
  expect(errors).toBe('');
  expect(answer).toEqual([
    [1, 1, 0, 0],
    [1, 2, 0, 2],
    [false, true, true, true],
    [false, false, false, false],
    [null, 'bang', 'psst', 'bang'],
    0,
  ]);
});

test("vector keys and parameters get Godot's vectors, and expressions take them", () => {
  const { answer, errors } = play(
    parent(
      'sequence',
      node('set', 'goal', 'vec(0.1, 2, 3)'),
      node('check', 'goal == vec(0.1, 2, 3) && distance(cell, home) == 5'),
      node('set', 'sum', 'cell + home'),
      node('set', 'plain', 'vec(1, 2)'),
      task('Go', { key: 'plain' }),
    ),
    `func go(to: Vector2): return to == Vector2(1, 2)
func play(agent):
	agent.blackboard["cell"] = Vector2i(4, 6)
	var seen = [agent.tick()]
	for key in ["home", "goal", "sum"]:
		seen.append(type_string(typeof(agent.blackboard[key])))
	return seen`,
    {
      blackboard: [
        { key: 'home', value: { x: 1, y: 2 }, type: 'vector' },
        { key: 'goal', value: null, type: 'vector' },
      ],
    },
  );
  expect({ answer, errors }).toEqual({ answer: [SUCCEEDED, 'Vector2', 'Vector3', 'Vector2'], errors: '' });
});

test('an agent chooses a tree from several files, which must not disagree', () => {
  const library = (name: string, value: number) => {
    const trees = [{ name, root: { ...node('set', 'n', 'n + step'), id: 'same' } }];
    const blackboard = [
      { key: 'n', value },
      { key: 'step', value: 2 },
    ];
    return JSON.stringify(scratchFile('library.json', projectText(null, { trees, blackboard })));
  };
  const { answer } = play(
    { ...node('fail'), id: 'same' },
    `${SPAWN}
func play(first):
	var agent = spawn(first.file, {"libraries": [${library('Count', 1)}], "tree": "Count"})
	agent.tick()
	var refused = [${library('Root', 1)}, ${library('Count', 5)}, "res://absent.json"].map(
		func(library): return spawn(first.file, {"libraries": [library]}).load_error)
	return [agent.blackboard["n"], agent.tree_names(), agent._run.program.text, refused]`,
    { blackboard: [{ key: 'n', value: 1 }] },
  );
  const [count, names, text, refused] = answer;
  expect([count, names]).toEqual([3, ['Root', 'Count']]);
  expect(loadProject(JSON.parse(text))).toMatchObject({ entry: 'Count', trees: { length: 2 } });
  expect(refused).toEqual([
    expect.stringMatching(/"Root" is defined in both ".*tree.json" and ".*library.json"/),
    expect.stringMatching(/"n" is declared differently in ".*tree.json" and ".*library.json"/),
    expect.stringMatching(/In "res:..absent.json": It cannot be opened/),
  ]);
});

test('the rest of a tick calls no task of an actor that a listener has freed', () => {
  const { answer } = play(
    node('succeed'),
    `${SPAWN}
func play(first):
	var other = get_script().new()
	var agent = spawn(${JSON.stringify(scratchFile('log.json', projectText(parent('sequence', node('debugLog', 'a'), task('Work')))))}, {"actor": other})
	agent.logged.connect(func(_level, _text): other.free())
	return agent.tick()
func work(): return true`,
  );
  expect(answer).toBe(FAILED);
});

const ALERT = { blackboard: [{ key: 'alert', value: 0, team: true }] };
const withLocals = (root: unknown, locals: object[]) => ({
  version: 2,
  trees: [{ name: 'Root', root, locals }],
});

test('a task in a tree with locals shares one blackboard with the game', () => {
  const { answer, errors } = play(
    null,
    `var kept
var mine = []
func work(task):
	kept = task.blackboard
	kept["list"] = mine
	kept["n"] = 1
	$Agent.blackboard["n"] = $Agent.blackboard.get("n", 0) + 1
	kept["spot"] += kept["n"]
	kept.erase("gone")
	return true
func play(agent):
	agent.blackboard.merge({"list": [], "gone": 1})
	agent.tick()
	kept["late"] = true
	mine.append(1)
	return agent.blackboard`,
    withLocals(task('Work'), [{ key: 'spot', value: 5 }]),
  );
  expect({ answer, errors }).toEqual({
    answer: { list: [1], n: 2, late: true, 'Root › spot': 7 },
    errors: '',
  });
});

test("a local leaves the key that it hides alone, and a task's list is stored even if it equals the old one", () => {
  const { answer, errors } = play(
    null,
    `var mine = []
func work(task):
	task.blackboard["list"] = mine
	return true
func move(task):
	task.blackboard["spot"] += $Agent.blackboard["spot"]
	task.blackboard.erase("gone")
	return true
func play(agent):
	agent.blackboard.merge({"list": [], "spot": 1, "gone": 1})
	agent.tick()
	mine.append(1)
	return agent.blackboard`,
    withLocals(parent('sequence', task('Work'), task('Move')), [{ key: 'spot', value: 5 }]),
  );
  expect({ answer, errors }).toEqual({ answer: { list: [1], spot: 1, 'Root › spot': 6 }, errors: '' });
});

test('a task that awaits is told so', () => {
  const { answer, errors } = play(task('Work'), 'signal done\nfunc work():\n\tawait done\n\treturn true');
  expect(answer).toBe(FAILED);
  expect(errors).toContain('work cannot await');
});

test("the next node sees a task's write through a teammate, and a freed agent's last write stays", () => {
  const { answer, errors } = play(
    parent('sequence', task('Tell'), node('check', 'alert == 1')),
    `${SPAWN}
var mate
func tell():
	mate.blackboard["alert"] = 1
	return true
func play(agent):
	agent.team = "red"
	mate = spawn(agent.file, {"team": "red"})
	var status = agent.tick()
	mate.blackboard["alert"] = agent.blackboard["alert"] + 1
	mate.free()
	return [status, agent.blackboard["alert"]]`,
    ALERT,
  );
  expect({ answer, errors }).toEqual({ answer: [SUCCEEDED, 2], errors: '' });
});

test('a team starts afresh when its scene is reloaded or replaced', () => {
  const { answer, errors } = play(
    node('succeed'),
    `func play(first):
	var agent = TickwoodAgent.new()
	agent.file = first.file
	agent.team = "red"
	agent.actor = agent
	var scene = PackedScene.new()
	scene.pack(agent)
	agent.free()
	var seen = []
	for _round in 2:
		get_tree().change_scene_to_packed(scene)
		for _frame in 2:
			await get_tree().process_frame
		seen.append(get_tree().current_scene.blackboard["alert"])
		get_tree().current_scene.blackboard["alert"] = 1
	get_tree().current_scene.queue_free()
	var next = scene.instantiate()
	add_child(next)
	return seen + [next.blackboard["alert"]]`,
    ALERT,
  );
  expect({ answer, errors }).toEqual({ answer: [0, 0, 0], errors: '' });
});

test('a change of tree takes effect on the next tick, even from a task or after a wrong name', () => {
  const { answer, errors } = play(
    null,
    `var calls = []
func work():
	$Agent.tree = "Flee"
	return Tickwood.Status.RUNNING
func _on_work_halted(): calls.append("halted")
func flee(task):
	calls.append(roundi(task.clock * 60))
	return true
func play(agent):
	agent.tick()
	agent.tick()
	for chosen in ["Flea", "Flee"]:
		agent.tree = chosen
		calls.append(agent.tick())
	return calls`,
    {
      trees: [
        { name: 'Root', root: task('Work') },
        { name: 'Flee', root: task('Flee') },
      ],
    },
  );
  expect(answer).toEqual(['halted', 2, FAILED, 3, SUCCEEDED]);
  expect(errors).toContain('"Flea"');
});

test("the editor's skeletons run the Squad's trees, and a task that takes a vector local", () => {
  const squad = JSON.parse(readFileSync('public/examples/squad.tickwood.json', 'utf8'));
  const local = withLocals(task('Go', { key: 'spot' }), [{ key: 'spot', value: { x: 1, y: 2 } }]);
  const driver = `
func play(agent):
	var refusals = ""
	for chosen in agent.tree_names():
		agent.tree = chosen
		agent.load_tree()
		refusals += agent.load_error
	agent.tree = ""
	agent.tick()
	return refusals`;
  const cases = [JSON.stringify(squad), projectText(null, local)].map((text) =>
    withAgent(text, writeGdscript(loadProject(JSON.parse(text))) + driver),
  );
  expect(answerCases('agents', cases)).toEqual({ answers: ['', ''], errors: '' });
});

test('a vector of the wrong size for a method is named by its type', () => {
  const { errors } = play(task('Go', { key: 'goal' }), 'func go(_to: Vector2): return true', {
    blackboard: [{ key: 'goal', value: { x: 1, y: 2, z: 3 }, type: 'vector' }],
  });
  expect(errors).toContain('go takes Vector2 for argument 1, but gets Vector3.');
});
