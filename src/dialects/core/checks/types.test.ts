import { describe, expect, test } from 'vitest';
import { loadProject } from '../../../library/load.ts';
import { leaf, node, project, task } from '../../../library/testing/projects.ts';
import { keyUses } from '../../../model/keys.ts';
import type { Project } from '../../../model/project.ts';
import { validate } from '../../../model/validate.ts';
import { core } from '../dialect.ts';

const blackboard = [
  { key: 'alert', value: 'calm', oneOf: ['calm', 'search'] },
  { key: 'hp', value: 1, type: 'number' },
  { key: 'home', value: null, type: 'vector' },
  { key: 'route', value: [], type: 'list' },
  { key: 'any', value: 1 },
];
const of = (root: object, rest: Partial<Project> = {}, ...trees: object[]): Project => ({
  ...loadProject(project(root, { version: 2, blackboard }, ...trees)),
  ...rest,
});
const parent = (type: string, args: unknown[], ...children: object[]) => ({ type, args, children });
const run = (name: string, ...args: unknown[]) => ({ type: 'tree', name, args });
const [A, B, LONG] = [task('A'), task('B'), leaf('running')];
const found = (game: Project) => validate(game, core).map(({ code, message }) => `${code}: ${message}`);
const fixed = (game: Project) => validate(game, core)[0]!.fix!.apply(game);

describe('types', () => {
  test.each([
    [leaf('check', "hp > 'x'"), 'type-mismatch: Check, condition: Cannot apply > to a number and text.'],
    [leaf('check', 'route * any'), 'Cannot apply * to a list.'],
    [leaf('check', '(hp + 1) * 2 == alert'), '(hp + 1) * 2 is a number and alert is text'],
    [leaf('waitUntil', 'distance(home, home.x)'), 'distance must be a vector, but home.x is a number'],
    [leaf('check', 'hp.x'), 'hp is a number, which has no fields'],
    [leaf('check', '-home'), 'Cannot negate a vector'],
    [
      leaf('check', "'other' != alert"),
      `unknown-value: Check, condition: "alert" is never 'other'. It is one of`,
    ],
    [leaf('set', 'hp', 'any ? 1 : vec(1, now())'), '"hp" must be a number, but vec(1, now()) is a vector'],
    [leaf('set', 'home.x', 'alert'), '"home.x" must be a number'],
    [leaf('wait', { key: 'alert' }), 'It must be a number, but $alert is text'],
    [parent('utility', ['isRunning()'], A), 'score: It must be a number, but isRunning() is true or false'],
    [parent('forEach', ['item', 'hp'], A), 'It must be a list'],
    [parent('switch', ['hp', 'calm'], A), '"hp" is a number, so it is never "calm"'],
    [
      parent('switch', ['any', { int: 1 }, { float: 1 }], A, B),
      'duplicate-case: Switch has the case 1.0 already',
    ],
    [parent('utility', ['1', '0'], A, B), 'unreachable: B can never run: its score'],
  ])('%j', (root, message) => expect(found(of(root))).toEqual([expect.stringContaining(message)]));

  test.each([
    leaf('check', "any == 'x' && any > 1 && alert != null && route[0].x < route.length"),
    leaf('set', 'home', 'any * 2 + home / hp'),
    leaf('set', 'alert', "any ? null : 'search'"),
    parent('switch', ['hp', { int: 0 }, { int: 1 }], A, B),
    parent('switch', ['alert', 'calm', 'calm'], { ...A, disabled: true }, B),
    parent('utility', ["'x'", '1'], { ...A, disabled: true }, B),
  ])('%j is sound', (root) => expect(found(of(root))).toEqual([]));

  test.each([
    [leaf('check', `'serach' != any && alert == "serach"`), [`'serach' != any && alert == "search"`]],
    [leaf('set', 'alert', "hp ? 'clam' : 'search'"), ['alert', "hp ? 'calm' : 'search'"]],
    [parent('switch', ['alert', 'Search'], A), ['alert', 'search']],
  ])('the misspelling in %j is mended', (root, args) =>
    expect(fixed(of(root)).trees[0]!.root!.args).toEqual(args),
  );

  test('starting values, tasks, stubs and rules are checked too', () => {
    const game = of(task('Go', { key: 'hp' }), {
      blackboard: [{ key: 'hp', value: 'full', type: 'number' }],
      tasks: [{ name: 'Go', kind: 'action', parameters: [{ name: 'to', kind: 'string' }] }],
      behaviours: [{ task: 'Go', kind: 'expression', expression: 'hp == true' }],
      rules: [{ name: 'R', never: "running('Go') && hp < 'x'" }],
    });
    expect(found(game).map((line) => line.split(':', 2).join(':'))).toEqual([
      'bad-key-value: A starting value does not fit',
      'type-mismatch: Go, to',
      'type-mismatch: The stub of Go',
      'type-mismatch: The rule "R"',
    ]);
  });
});

describe('parameters and locals', () => {
  const sub = (root: object, kind = 'key', name = 'Sub') => ({
    name,
    parameters: [{ name: 'alert', kind }],
    locals: [{ key: 'count', value: 0 }],
    root,
  });

  test("they hide the agent's keys, with their types", () => {
    const game = of(run('Sub', { int: 1 }), {}, sub(leaf('check', 'alert > count'), 'int'));
    expect(found(game)).toEqual([]);
    expect([...keyUses(game, core).keys()]).toEqual([]);
    expect(found(of(run('Sub', { key: 'home' }), {}, sub(A, 'int')))).toEqual([
      'type-mismatch: Sub, alert: It must be a number, but $home is a vector.',
    ]);
  });

  test("a write of a local is no write of the agent's key", () => {
    const root = node('sequence', run('Sub', { key: 'hp' }), leaf('check', 'count'));
    expect(found(of(root, {}, sub(leaf('set', 'count', '1'))))).toEqual([
      expect.stringMatching(/^unset-key/),
    ]);
  });

  test('a key is written by a task that declares it, through any number of parameters', () => {
    const trees = [sub(run('Inner', { key: 'alert' })), sub(A, 'key', 'Inner')];
    const root = run('Sub', { key: 'spot' });
    expect(found(of(root, {}, ...trees))).toEqual([expect.stringMatching(/^unset-key/)]);
    const tasks = [{ name: 'A', kind: 'action' as const, parameters: [], writes: ['alert'] }];
    expect(found(of(root, { tasks }, ...trees))).toEqual([]);
    expect([...keyUses(of(root, { tasks }, ...trees), core).keys()]).toEqual(['spot']);
  });

  test.each([[[]], [['2']], [[{ int: 2 }, true]]])('the arguments %j of a reference are mended', (args) => {
    expect(found(fixed(of(run('Sub', ...args), {}, sub(A, 'int'))))).toEqual([]);
  });
});

describe('the other checks', () => {
  const codes = (root: object, rest?: Partial<Project>) =>
    validate(of(root, rest), core).map(({ code }) => code);
  const guarded = (step: object) => node('sequence', leaf('check', 'any'), step);

  test("only an Every's main child keeps it running", () => {
    expect(codes(guarded(parent('every', [{ float: 1 }], LONG, A)))).toEqual([]);
    expect(codes(guarded(parent('every', [{ float: 1 }], A, LONG)))).toEqual(['stale-condition']);
  });

  test('an event is not rechecked, but can be missed', () => {
    const hearing = node('sequence', leaf('on', 'noise'), LONG);
    expect(codes(hearing)).toEqual([]);
    expect(codes(node('fallback', hearing, LONG))).toEqual(['missed-priority']);
  });

  test('a task that declares that it writes the tested key is left alone', () => {
    const tasks = [{ name: 'A', kind: 'action' as const, parameters: [], writes: ['any'] }];
    expect(codes(guarded(node('sequence', A, LONG)), { tasks })).toEqual([]);
  });

  test.each([
    [parent('forEach', ['item', 'k'], A), []],
    [parent('utility', ['k'], A), 0],
    [leaf('check', 'distance(k, vec(1, 2))'), { x: 0, y: 0 }],
  ])('an unset key of %j is declared with a value that works', (root, value) => {
    expect(fixed(of(root)).blackboard.at(-1)).toEqual({ key: 'k', value });
  });
});
