import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { writeGdscript } from '../../src/dialects/core/gdscript.ts';
import { coreNodes } from '../../src/dialects/core/node-set.ts';
import { keyNameFault } from '../../src/dialects/core/nodes/key-names.ts';
import { loadProject } from '../../src/library/load.ts';
import { FAILED, RUNNING, SUCCEEDED, play, withAgent } from './testing/agents.ts';
import { answerCases } from './testing/godot.ts';
import { node, parent, projectText, task } from './testing/projects.ts';

describe('loading', () => {
  test('a file that cannot run gives one error that names the cause', () => {
    const fine = node('succeed');
    const reference = (name: string) => ({ type: 'tree', name });
    const calling = (args: unknown[], inner: object) =>
      projectText(fine, {
        trees: [
          { name: 'Root', root: { ...reference('In'), args } },
          { name: 'In', root: fine, ...inner },
        ],
      });
    const doubling = Array.from({ length: 30 }, (_, at) => ({
      name: at ? `T${at}` : 'Root',
      root: at < 29 ? parent('sequence', reference(`T${at + 1}`), reference(`T${at + 1}`)) : fine,
    }));
    const nested = (levels: number): unknown => (levels > 1 ? parent('not', nested(levels - 1)) : fine);
    const bad: [string | Uint8Array, RegExp][] = [
      ['', /not JSON/],
      ['{\n"format": oops}', /not JSON.*line 2/],
      ['['.repeat(100_000), /too deep/],
      ['[]', /not a Tickwood project/],
      [new Uint8Array(17 << 20), /limit of 16 MB/],
      [Buffer.from(`\uFEFF${projectText(fine)}`, 'utf16le'), /Save it as UTF-8/],
      [Buffer.from(projectText(node('debugLog', 'café')), 'latin1'), /Save it as UTF-8/],
      [projectText(fine, { version: 3 }), /version 3.*Update the add-on/],
      [projectText(fine, { dialect: 'btcpp' }), /"btcpp" is not supported/],
      [projectText(fine, { entry: 'Main' }), /no tree named "Main"/],
      [projectText(fine, { trees: 3 }), /trees must be a list/],
      [projectText(null), /no enabled root/],
      [projectText(parent('sequence', 7)), /trees\[0\].root.children\[0\] must be a node/],
      [projectText(node('wait', 3)), /root.args must be .*"int"/],
      [projectText(node('wait', 'long')), /Argument 1 must be int or float or key/],
      [projectText(node('wait')), /takes 1 argument, but has 0/],
      [projectText(node('on')), /takes 2 arguments, but has 0/],
      [projectText(node('check', 'isRunning()')), /only in a Utility's score/],
      [projectText(node('check', 'min(1)')), /min takes 2 or more arguments, but has 1/],
      [projectText({ ...parent('switch', fine, fine), args: ['a'] }), /each child but the last/],
      [projectText({ ...parent('utility', fine), args: ['1', '2'] }), /each child, but has 2 for 1/],
      [projectText(fine, { blackboard: [{ key: 'a', type: 'int' }] }), /\$a: type must be one of number/],
      [projectText(fine, { blackboard: [{ key: 'a', oneOf: [1] }] }), /oneOf must be a list of texts/],
      [calling([], { parameters: [3] }), /parameters must be objects with a "name"/],
      [calling([], { parameters: [{ name: 'a', kind: 'int' }] }), /needs a value for a/],
      [calling(['x'], { parameters: [{ name: 'a', kind: 'key' }] }), /a must be key, but is string/],
      [calling(['x'], {}), /takes 0 arguments, but has 1/],
      [calling([], { locals: [{ key: 'a' }, { key: 'a' }] }), /"a" is among .* more than once/],
      [projectText(parent('while', fine)), /takes 2 enabled children, but has 1/],
      [projectText(node('check', 'a = 1')), /Root.1.*write ==/],
      [projectText(node('check', `${'!'.repeat(900)}a`)), /limit of 100 levels/],
      [projectText(reference('Root')), /runs itself: Root > Root/],
      [projectText(parent('race', { ...fine, id: 'a' }, { ...fine, id: 'a' })), /"a" is used more than once/],
      [projectText(nested(201)), /limit of 200 levels/],
      [projectText(fine, { trees: doubling }), /60000 nodes/],
      [
        projectText(parent('sequence', node('selector'), task('GoHome'), task('Hide'), task('GoHome'))),
        /no node type "selector".\n.*lacks these methods: task_go_home for GoHome, task_hide for Hide\.$/,
      ],
    ];
    const actor = 'extends Node\nfunc jump(height: float): return true';
    const misfits: [unknown, RegExp][] = [
      [task('Jump'), /jump takes 1 argument, but the node has 0/],
      [task('Jump', 'high'), /jump takes float for argument 1, but gets text/],
      [parent('race', task('Jump', { int: 1 }), task('jump', { int: 1 })), /would both call jump/],
    ];
    const { answers, errors } = answerCases('agents', [
      ...bad.map(([project]) => withAgent(project)),
      ...misfits.map(([root]) => withAgent(projectText(root), actor)),
      { file: 'res://absent.json', code: actor },
      withAgent(projectText(nested(200))),
      withAgent(`\uFEFF${projectText(fine).replaceAll('\n', '\r\n')}`),
    ]);
    const causes = [...[...bad, ...misfits].map(([, cause]) => cause), /absent.json".\n.*File not found/];
    expect(answers).toEqual([...causes.map((cause) => expect.stringMatching(cause)), FAILED, SUCCEEDED]);
    expect(errors.match(/ERROR: Tickwood: \/root\/Actor\/Agent cannot run/g)).toHaveLength(causes.length);
  });

  test('every core node type loads with the arguments that the editor gives it', () => {
    const types = [...coreNodes.nodeTypes.values()].filter(
      ({ role }) => role !== 'task' && role !== 'reference',
    );
    const nodes = types.map(({ type, parameters, rest, children }) => ({
      ...parent(type, ...Array.from({ length: children.min }, () => node('succeed'))),
      args: [...parameters, ...(rest ? [rest] : [])].map(({ initial }) => initial),
    }));
    expect(play(parent('sequence', node('succeed'), node('fail'), ...nodes), '')).toEqual({
      answer: FAILED,
      errors: '',
    });
  });

  test('the skeleton compiles and serves its project, however things are named', () => {
    const names = [
      'Rotate',
      'if',
      '_ready',
      '2 go',
      'a"b\nc',
      '巡回',
      'Élan',
      '<?>',
      '__proto__',
      'HTTPGet2D',
    ];
    const parameters = ['class', 'task', 'Max Range', 'max_range', '', '1st', '距離', 'position'].map(
      (name) => ({
        name,
        kind: 'int' as const,
      }),
    );
    const args = [{ float: 1.5 }, 'a', true, { enum: 'A.B' }, { key: 'k' }];
    const text = projectText(
      parent('sequence', ...names.flatMap((name) => [task(name), task(name, ...args)])),
    );
    const tasks = [{ name: 'Unused', kind: 'condition' as const, description: 'a\rb\0\u202E\\', parameters }];
    const code = writeGdscript({ ...loadProject(JSON.parse(text)), tasks });
    const bodies = ['Node', 'CharacterBody2D'].map((base) => withAgent(text, code.replace('Node', base)));
    expect(answerCases('agents', bodies)).toEqual({ answers: [SUCCEEDED, SUCCEEDED], errors: '' });
  });
});

describe('tasks', () => {
  test('arguments keep their types, and methods go by any of their names', () => {
    const args = [{ int: 3 }, { float: 3 }, 'a', true, { enum: 'Mood.Angry' }, { key: 'at' }];
    const { answer } = play(
      parent(
        'sequence',
        task('TakeAll', ...args),
        task('Exact'),
        task('Rotate'),
        node('check', 'at.x + n == 3 && me.visible'),
      ),
      `var seen
func take_all(a, b, c, d, e, f):
	seen = [a, b, c, d, e, f].map(func(value): return type_string(typeof(value)))
	return true
func Exact(): return true
func task_rotate(context: TickwoodTask): return context.dt == 0.5
func play(agent):
	agent.blackboard.merge({"at": Vector2(1, 0), "n": 2, "me": self})
	return [agent.tick(0.5), seen]`,
    );
    expect(answer).toEqual([SUCCEEDED, ['int', 'float', 'String', 'bool', 'String', 'Vector2']]);
  });

  test("a wrong result or argument fails the node and is reported, and so is Godot's own FAILED", () => {
    const { answer, errors } = play(
      parent(
        'fallback',
        task('Silent'),
        task('Global'),
        task('Jump', { key: 'none' }),
        node('check', 'gone'),
      ),
      `func silent(): pass
func global(): return FAILED
func jump(height: float): return true
func play(agent):
	agent.blackboard.gone = Node.new()
	agent.blackboard.gone.free()
	return agent.tick()`,
    );
    expect(answer).toBe(FAILED);
    expect(errors).toMatch(
      /Silent .* in tree "Root": silent must return true, false or a Tickwood.Status, but returned nothing/,
    );
    expect(errors).toContain('but returned a number');
    expect(errors).toContain('jump takes float for argument 1, but gets null');
  });

  test('a count is never taken for a status', () => {
    const { answer } = play(
      task('Count'),
      `var number := 0
var faults := []
func count() -> int: return number
func play(agent):
	agent.logged.connect(func(_level, _text): faults.append(number))
	for value in [-1, 0, 1, 2, 3, 101, 102, 103]:
		number = value
		agent.tick()
	return faults`,
    );
    expect(answer).toEqual([-1, 0, 1, 2, 3, 101, 102, 103]);
  });

  test('a task can halt its own agent, and cannot tick it', () => {
    const { answer, errors } = play(
      task('Work'),
      `var told = []
func work(task):
	told.append(task.is_starting)
	$Agent.halt()
	$Agent.tick()
	return Tickwood.Status.RUNNING
func _on_work_halted(): told.append("halted")
func play(agent): return [agent.tick(), agent.tick(), told]`,
    );
    expect(answer).toEqual([RUNNING, RUNNING, [true, 'halted', true, 'halted']]);
    expect(errors).toContain('cannot tick its own agent');
  });

  test('agents share a program, but neither values nor seeds, and none is linked unasked', () => {
    const { answer } = play(
      task('Note'),
      `func note(task):
	task.blackboard.list.append(task.random())
	return true
func play(agent):
	var twin = TickwoodAgent.new()
	twin.file = agent.file
	add_child(twin)
	agent.tick()
	await get_tree().physics_frame
	await get_tree().physics_frame
	return [twin._run.program == agent._run.program, agent.blackboard.list, twin.blackboard.list, get_tree().root.get_child_count(true)]`,
      { blackboard: [{ key: 'list', value: [] }] },
    );
    expect(answer).toEqual([true, [0.6270739405881613], [0.7342509443406016], 1]);
  });
});

describe('input', () => {
  const SEND = `
func send(event, pressed):
	event = event.duplicate()
	event.pressed = pressed
	Input.parse_input_event(event)
	Input.flush_buffered_events()
func key(code):
	var event = InputEventKey.new()
	event.keycode = code
	return event
`;

  test('keys, mouse buttons and actions reach the input nodes', () => {
    const steps = [
      node('waitKeyDown', 'LeftArrow'),
      node('isKeyPressed', 'LeftArrow'),
      node('waitKeyUp', 'LeftArrow'),
      node('waitMouseButtonDown', { int: 1 }),
      node('waitMouseButtonUp', { int: 1 }),
      node('waitButtonDown', 'Jump'),
      node('isButtonPressed', 'Jump'),
      node('holdKey', 'Alpha1', { float: 1 }),
      node('waitAnyKeyDown'),
      node('isNextKeyDown', 'A'),
    ];
    const { answer, errors } = play(
      parent('sequence', ...steps),
      `${SEND}
func play(agent):
	InputMap.add_action("jump")
	var click = InputEventMouseButton.new()
	click.button_index = MOUSE_BUTTON_RIGHT
	var jump = InputEventAction.new()
	jump.action = "jump"
	var reached = []
	for step in [[key(KEY_B), true], [key(KEY_LEFT), true], [key(KEY_LEFT), false], [click, true], [click, false],
			[jump, true], [key(KEY_1), true], [key(KEY_1), false], [key(KEY_C), true], [key(KEY_A), true]]:
		send(step[0], step[1])
		agent.tick(1.0)
		reached.append(agent._run.progress[0])
	return [reached, agent._run.status]`,
    );
    expect(errors).toBe('');
    expect(answer).toEqual([[1, 3, 4, 5, 6, 8, 8, 9, 10, 0], SUCCEEDED]);
  });

  test('the add-on and the editor know the same key names', () => {
    const source = readFileSync(
      new URL('../../src/dialects/core/nodes/key-names.ts', import.meta.url),
      'utf8',
    );
    const { answer } = play(
      node('succeed'),
      'func play(_agent): return TickwoodControls.KeyNames._controls.keys()',
    );
    expect(answer.filter(keyNameFault)).toEqual([]);
    expect(answer).toEqual(
      expect.arrayContaining(source.match(/\w+/g)!.filter((word) => !keyNameFault(word))),
    );
  });
});

describe('the demo', () => {
  test.each(['guard', 'squad'])('has the trees of the %s example', (name) => {
    const read = (path: string) =>
      readFileSync(new URL(`${path}/${name}.tickwood.json`, import.meta.url), 'utf8');
    expect(JSON.parse(read('../demo')).trees).toEqual(JSON.parse(read('../../public/examples')).trees);
  });

  test('the squad keeps its posts, searches round a noise until the captain ends that, and fights', () => {
    const far = { x: 20, y: 380, shoots: false };
    const shot = { x: 400, y: 200, shoots: true };
    const { answers, errors } = answerCases('squad', [
      { ...far, frames: 60 },
      { ...shot, frames: 30 },
      { ...shot, frames: 600 },
      { ...far, x: 170, y: 200, frames: 10 },
      { ...far, x: 330, y: 200, frames: 120 },
    ]);
    const [calm, searching, cleared, heard, fighting] = answers;
    expect(errors).toBe('');
    expect(answers.map(({ alerts }: { alerts: string[] }) => [...new Set(alerts)].join())).toEqual([
      'calm',
      'search',
      'calm',
      'search',
      'fight',
    ]);
    expect(calm.places).toEqual([
      { x: 420, y: expect.closeTo(170, -1) },
      { x: 270, y: 200 },
      { x: 530, y: 200 },
    ]);
    expect(searching.spots).toEqual([470, 430, 450].map((x) => ({ x, y: 200 })));
    expect(searching.places[1].x).toBeGreaterThan(300);
    expect(cleared.spots[2]).toEqual({ x: 400, y: 150 });
    expect(heard.spots[2]).toEqual({ x: 320, y: 200 });
    expect(fighting.playerHealth).toBeLessThan(100);
  });

  test('the guard patrols, chases and attacks, and flees and heals', () => {
    const { answers, errors } = answerCases('demo', [
      { x: 550, y: 350, damage: 0, frames: 60 },
      { x: 100, y: 280, damage: 0, frames: 180 },
      { x: 50, y: 100, damage: 80, frames: 200 },
    ]);
    const [patrolling, chasing, fleeing] = answers;
    expect(errors).toBe('');
    expect(patrolling.guard).toEqual({ x: expect.closeTo(200, -1), y: 100 });
    expect(chasing.distance).toBeLessThan(40);
    expect(chasing.playerHealth).toBeLessThan(100);
    expect(fleeing.distance).toBeGreaterThan(249);
    expect(fleeing.guardHealth).toBeGreaterThan(40);
  });
});

test('set writes a field of a copy, also of a vector, and stops an object from growing without end', () => {
  const { answer, errors } = play(
    parent('sequence', node('set', 'squad.at.x', '5'), node('set', 'a.b', 'a')),
    `func play(agent):
	var squad := {"at": Vector2(1, 2)}
	agent.blackboard["squad"] = squad
	var results := range(40).map(func(_at): return agent.tick())
	return [str(squad["at"].x), str(agent.blackboard["squad"]["at"] == Vector2(5, 2)), results.count(Tickwood.Status.SUCCEEDED)]`,
  );
  expect(answer).toEqual([expect.stringMatching(/^1/), 'true', 32]);
  expect(errors).toContain('too large or too deeply nested');
});
