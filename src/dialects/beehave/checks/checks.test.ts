import { expect, test } from 'vitest';
import { setBehaviour } from '../../../model/edits/simulation.ts';
import { accessesOf } from '../../../model/keys.ts';
import type { Project } from '../../../model/project.ts';
import { runBlockers, validate } from '../../../model/validate.ts';
import { quote } from '../../shared/godot-values.ts';
import { beehave } from '../dialect.ts';
import { portsOf } from '../ports.ts';
import { compare, inVersion, named, node, projectOf, set } from '../testing/build.ts';

const problemsOf = (project: Project) => validate(project, beehave);
const blockersOf = (project: Project) => runBlockers(project, beehave, problemsOf(project));

test.each([
  ['warning', 'unquoted-key', set('hp', '1')],
  ['warning', 'unquoted-key', compare('hp', 0, '1')],
  [
    'warning',
    'endless-parallel',
    node('simple_parallel', { delay_mode: true, secondary_node_repeat_count: 1 }, 'A', 'B'),
  ],
  ['warning', 'unset-key', compare('get_value("hp")', 3, '1')],
  ['warning', 'no-stand-in', named('custom_decorator', 'my_time_limiter', {}, 'A')],
  ['warning', 'stale-condition', node('sequence', {}, 'is_near', 'aim', node('until_fail', {}, 'chase'))],
  ['warning', 'stale-condition', node('sequence', {}, 'is_near', node('delayer', { wait_time: '4.0' }, 'A'))],
  ['warning', 'needs-stub', compare('randf()', 3, '1')],
  ['error', 'bad-port', node('delayer', { wait_time: '0,5' }, 'A')],
  ['error', 'bad-port', node('blackboard_has', { key: 'hp' })],
  ['error', 'bad-port', compare('1', 6, '1')],
])('%s %s is placed on its node, and its fix mends it', (severity, code, root) => {
  const project = projectOf(root);
  const problems = problemsOf(project);
  expect(problems).toMatchObject([{ severity, code, node: root.id }]);
  expect(problemsOf(problems[0]!.fix!.apply(project))).toEqual([]);
});

test.each([
  ['zero-limit', node('limiter', {}, 'A')],
  ['zero-limit', node('time_limiter', { wait_time: '0.0' }, 'A')],
  ['empty-expression', node('blackboard_has')],
  ['bad-port', node('selector_random', {}, named('task', 'A', { weight: 0 }))],
])('%s is found', (code, root) => expect(problemsOf(projectOf(root))).toMatchObject([{ code }]));

test.each([
  node('beehave_tree', { custom_monitor: null, actor: 'NodePath("..")' }, node('sequence')),
  compare('get_value("hp", 0)', 3, '1'),
  compare('get_value("hp")', 0, '1'),
  node('sequence', {}, set('"hp"', '1'), compare('get_value("hp")', 3, '1')),
  named('task', 'A', { weight: 0.5, wait_time: 'Vector2(1, 2)' }),
])('sound tree %# has no problems', (root) => expect(problemsOf(projectOf(root))).toEqual([]));

test('what cannot be simulated stops a run that reaches it, until it has a stand-in', () => {
  const custom = projectOf(named('custom_decorator', 'mine', {}, 'A'));
  expect(blockersOf(custom)).toMatchObject([{ severity: 'warning', code: 'no-stand-in' }]);
  expect(blockersOf(setBehaviour(custom, { task: 'mine', kind: 'actsLike', type: 'inverter' }))).toEqual([]);
  const scenes = { Other: set('"at"', 'Vector2(1, 2)') };
  expect(blockersOf(projectOf(named('instance', 'Other'), { scenes }))).toMatchObject([
    { code: 'needs-stub' },
  ]);
  expect(blockersOf(projectOf('A', { scenes }))).toEqual([]);
});

test('a scene’s root is judged with the properties that each instance gives it', () => {
  const [given, left] = [named('instance', 'Has', { key: quote('"hp"') }), named('instance', 'Has')];
  const project = projectOf(node('sequence', {}, given, left), { scenes: { Has: node('blackboard_has') } });
  expect(problemsOf(project)).toMatchObject([{ code: 'empty-expression', node: left.id }]);
});

test('ports include an instance’s inherited values and a weight under a random composite', () => {
  const instance = named('instance', 'Wait');
  const scenes = { Wait: node('delayer', { wait_time: 2 }, 'A') };
  expect(portsOf(projectOf(node('selector_random', {}, instance), { scenes }), instance)).toMatchObject([
    { name: 'wait_time', default: '2' },
    { name: 'weight' },
  ]);
});

test('keys are found in expressions', () => {
  expect(accessesOf(set('"hp"', 'get_value("most") - 1'), beehave)).toEqual([
    ['most', 'read'],
    ['hp', 'write'],
  ]);
});

test('an expression that an instance sets inside its scene needs a stub too', () => {
  const scenes = { Part: node('sequence', {}, { ...set('"a"', '1'), label: 'Set' }) };
  const root = named('instance', 'Part', { 'Set:value': quote('randf()') });
  expect(blockersOf(projectOf(root, { scenes }))).toMatchObject([{ code: 'needs-stub', node: root.id }]);
});

test.each([
  ['2.9.1', []],
  ['2.9.2-dev', []],
  ['2.10.0', []],
  ['2.7.9', ['error newer-node']],
  ['2.7.9+mine', ['error newer-node']],
  ['2.x', ['warning bad-version']],
])('a cooldown in beehave %s gives %j', (version, expected) => {
  const problems = problemsOf(inVersion(projectOf(node('cooldown', {}, 'A')), version));
  expect(problems.map(({ severity, code }) => `${severity} ${code}`)).toEqual(expected);
});

test.each([
  ['2.7.8', { tick_rate: 2 }, ['error newer-property']],
  ['2.7.9', { tick_rate: 2 }, []],
  ['2.8.3', { process_thread: 2 }, ['error newer-property']],
  ['2.8.3', { process_thread: 0 }, []],
  ['2.8.4', { process_thread: 2 }, []],
])('a tree in beehave %s with %j gives %j', (version, values, expected) => {
  const problems = problemsOf(inVersion(projectOf(node('beehave_tree', values, 'A')), version));
  expect(problems.map(({ severity, code }) => `${severity} ${code}`)).toEqual(expected);
});

test('a property that a built-in node lacks is pointed out, unless every node has it', () => {
  const problems = problemsOf(projectOf(node('delayer', { wait_tme: 1, process_priority: 2 }, 'A')));
  expect(problems).toMatchObject([{ code: 'unknown-property', fix: { label: 'Remove wait_tme' } }]);
});
