import { expect, test } from 'vitest';
import { coreNodes } from '../../dialects/core/node-set.ts';
import { AGENT_FUNCTIONS } from '../../engine/expression.ts';
import { FUNCTIONS } from '../../engine/functions.ts';
import { loadProject } from '../../library/load.ts';
import { leaf, node, project, task, withId } from '../../library/testing/projects.ts';
import { parameterAt } from '../../model/node-type.ts';
import type { Id } from '../../model/project.ts';
import { callAround, complete, completionsAt } from './expression-completion.ts';
import { type ExpressionPlace, faultIn, scopeAt } from './expression-scope.ts';

const blackboard = [
  { key: 'alert', value: 'calm', oneOf: ['calm', 'search', "it's"], description: 'How tense' },
  { key: 'health', value: 1, type: 'number' },
  { key: 'home', value: null, type: 'vector' },
  { key: 'two words', value: 1 },
];
const root = node(
  'sequence',
  withId('check', leaf('check', 'halfTyped')),
  withId('set', leaf('set', 'alert', 'heard')),
  withId('utility', { type: 'utility', args: ['1'], children: [task('Attack')] }),
);
const sub = { name: 'Sub', parameters: [{ name: 'speed', kind: 'float' }], root: task('Walk') };
const game = { ...loadProject(project(root, { version: 2 }, sub)), blackboard };
const at = (place: ExpressionPlace) => scopeAt(game, coreNodes, place);
const argumentOf = (type: string, position = 0) =>
  at({ node: type as Id, parameter: parameterAt(coreNodes.nodeTypes.get(type)!, position) });
const [check, set, score, rule] = [
  argumentOf('check'),
  argumentOf('set', 1),
  argumentOf('utility'),
  at({ isRule: true }),
];

/** `^` marks the caret. */
const offered = (marked: string, scope = check, isAsked = false) =>
  completionsAt(marked.replace('^', ''), marked.indexOf('^'), scope, isAsked);
const labels = (...args: Parameters<typeof offered>) => offered(...args).options.map(({ label }) => label);

test.each([
  ['h^', check, ['health', 'home', 'heard']],
  ['1 + ea^', check, ['health', 'heard']],
  ['health^', check, []],
  ['health < ^', check, []],
  ['two^', check, []],
  ['home.^', check, ['x', 'y', 'z']],
  ['alert != ^', check, ["'calm'", "'search'", "'it\\'s'"]],
  ['alert == "s^', check, ['"search"']],
  ["alert == 'calm'^", check, []],
  ["home ? 'c^", set, ["'calm'"]],
  ['spe^', check, []],
  ['spe^', at({ task: 'Walk' }), ['speed']],
  ['run^', check, []],
  ['run^', score, ['isRunning()']],
  ['run^', rule, ['running(name)']],
  ['running(^)', rule, ["'Attack'", "'Walk'"]],
])('%s', (marked, scope, wanted) => expect(labels(marked, scope)).toEqual(wanted));

test('a key comes with its type and description, and every function has a signature', () => {
  expect(offered('ale^').options).toMatchObject([{ detail: 'text', description: 'How tense' }]);
  const called = labels('^', score, true).flatMap((label) => /^(\w+)\(/.exec(label)?.[1] ?? []);
  expect(called).toEqual([...FUNCTIONS.keys(), ...AGENT_FUNCTIONS.keys()]);
  expect(callAround("clamp(abs(1), (')' ", 19, check)?.label).toBe('clamp(n, low, high)');
});

test.each([
  ['hea^ttt > 1', 'health^ > 1'],
  ['dis^ < 3', 'distance(^) < 3'],
  ['cla^(1, 2, 3)', 'clamp(^1, 2, 3)'],
  ["alert == 's^ && home != 'x'", "alert == 'search'^ && home != 'x'"],
  ["alert == 's^x' && home", "alert == 'search'^ && home"],
])('completing %s', (marked, wanted) => {
  const found = offered(marked);
  const [text, caret] = complete(marked.replace('^', ''), found, found.options[0]!);
  expect(`${text.slice(0, caret)}^${text.slice(caret)}`).toBe(wanted);
});

test.each([
  ["health > 1 && alert == 'serach'", check, "'serach'", "Did you mean 'search'?"],
  ["true && (health + 1) * 2 > 'x'", check, "(health + 1) * 2 > 'x'", 'Cannot apply >'],
  ['1 + abs(vec(1, 2))', check, 'vec(1, 2)', 'must be a number'],
  ['helth < 3', check, 'helth', 'Did you mean "health"?'],
  ['1 + sine(2)', check, 'sine', 'no function'],
  ['1 + isRunning()', check, 'isRunning', 'works only in'],
  ['health === 1', check, '===', 'write =='],
  ['health = 1', check, '=', 'To compare'],
  ['health < ', check, '<', 'Expected'],
  ['health', set, 'health', '"alert" must be text'],
  ["running('Attack') && -alert", rule, '-alert', 'Cannot negate'],
  ['halted(1)', rule, 'halted', 'in quotes'],
])('the fault in %s', (text, scope, part, message) => {
  const fault = faultIn(text, scope)!;
  expect([text.slice(fault.from, fault.to), fault.message]).toEqual([part, expect.stringContaining(message)]);
});

test.each(['', 'fromTheGame.helth > now()'])('%j has no fault', (text) =>
  expect(faultIn(text, check)).toBeUndefined(),
);
