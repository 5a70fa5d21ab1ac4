import { expect, test } from 'vitest';
import { loadProject } from '../../src/library/load.ts';
import { FAILED, SUCCEEDED, play } from './testing/agents.ts';
import { scratchFile } from './testing/godot.ts';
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
