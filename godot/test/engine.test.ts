import fc from 'fast-check';
import { expect, test } from 'vitest';
import { coreNodes } from '../../src/dialects/core/node-set.ts';
import { coreProjects } from '../../src/dialects/core/testing/arbitraries.ts';
import { mapNodes, rootOf } from '../../src/dialects/core/testing/rig.ts';
import { readTraces } from '../../src/dialects/core/testing/traces.ts';
import { compileExpression, expressionFault } from '../../src/engine/expression.ts';
import { FUNCTIONS } from '../../src/engine/functions.ts';
import { loadProject } from '../../src/library/load.ts';
import type { Id, Project, TreeNode } from '../../src/model/project.ts';
import { findErrors } from '../../src/model/validate.ts';
import { answerCases } from './testing/godot.ts';
import { node, parent, projectText, task } from './testing/projects.ts';
import { type Run, expectTracesInGodot, playInEngine, playInGodot } from './testing/runs.ts';

test('the directed Panda traces', () => {
  const file = new URL('../../src/dialects/core/testing/traces-directed.jsonl', import.meta.url);
  expectTracesInGodot(readTraces(file));
});

function expectSameRuns(runs: Run[]) {
  const played = playInGodot(runs);
  runs.forEach((run, at) => expect(played[at], `run ${at}`).toEqual(playInEngine(run)));
  return played;
}

const EDITS: ((node: TreeNode) => TreeNode)[] = [
  (node) => ({ ...node, children: node.children.toReversed() }),
  (node) => ({
    ...node,
    children: node.children.map((child, at) => (at ? child : { ...child, disabled: true })),
  }),
  (node) => ({ id: `${node.id}/wrap` as Id, type: 'mute', args: [], children: [node] }),
  (node) => ({ ...node, id: `${node.id}/new` as Id }),
  (node) => node.children[0] ?? node,
];

/** Edits some of the nodes, leaving out the edits that would break the project. */
function edited(project: Project, choices: number[]) {
  let position = 0;
  const next = mapNodes(project, (node) => EDITS[choices[position++ % choices.length]!]?.(node) ?? node);
  return findErrors(next, coreNodes).length === 0 ? next : project;
}

test('random trees give the same calls and events as the TypeScript engine, through halts, edits and events, alone and in teams', () => {
  const ticks = fc.array(fc.constantFrom(0, 0.01, 0.02, 0.125, 0.3), { minLength: 4, maxLength: 10 });
  const choices = fc.array(fc.nat(14), { minLength: 5, maxLength: 12 });
  const post = fc.record({ event: fc.constant('noise'), value: fc.nat(3), toTeam: fc.boolean() });
  const posts = fc.array(post, { minLength: 1, maxLength: 2 });
  const setting = fc.record({ seed: fc.integer(), teamSize: fc.constantFrom(1, 1, 2, 3) });
  const run = fc
    .tuple(coreProjects, coreProjects, setting, choices, ticks, posts, fc.subarray(['n', 'flag']))
    .map(([plain, other, setting, choices, dts, posts, shared]) => {
      const blackboard = plain.blackboard.map((key) =>
        shared.includes(key.key) ? { ...key, team: true as const } : key,
      );
      const project = { ...plain, blackboard };
      const play = [...dts.slice(0, 2), ...posts, ...dts.slice(2)];
      const steps = [edited(project, choices), project, null, other].flatMap((step) => [step, ...play]);
      return { project, ...setting, steps: [...play, ...steps] };
    });
  const runs = fc.sample(run, { seed: 1, numRuns: 300 });
  const steps = expectSameRuns([...runs, ...runs.map((run) => ({ ...run, isWatched: false }))]).flat();
  const kinds = new Set(steps.flatMap(({ events }) => events.map(([kind]) => kind)));
  expect(kinds).toEqual(new Set('start resume R S F halt write log timer scores event'.split(' ')));
});

test('typed keys, aliases of fields, and the faults of the nodes with expressions are the same', () => {
  const reference = (...args: unknown[]) => ({ type: 'tree', name: 'In.ner', args });
  const over = (type: string, ...args: unknown[]) => ({ ...parent(type, task('A'), task('B')), args });
  const each = (...args: string[]) => ({ ...parent('forEach', task('B')), args });
  const roots = [
    ...["'calm'", "'clam'", '1', 'null'].map((value) => node('set', 'mood', value)),
    ...['at + vec(1, 0.5)', '2 * at / 4', 'at - vec(1, 2, 3)', '3', 'vec(1, 2, 3)'].map((value) =>
      node('set', 'at', value),
    ),
    ...['now() + random()', "'a'", 'distance(at, vec(4, 6))'].map((value) => node('set', 'n', value)),
    node('set', 'mood.x', '1'),
    node('check', 'at == vec(1, 2) && at != vec(1, 2, 0)'),
    node('waitUntil', 'none < 1'),
    node('send', 'noise', '-mood'),
    parent('sequence', node('send', 'noise', 'at * 2'), node('on', 'noise', 'box.heard')),
    node('on', 'noise', 'n.x'),
    over('switch', 'mood', 'alert', 'calm'),
    over('switch', 'now() < 0.6', true),
    over('switch', 'none + 1', { int: 1 }),
    over('utility', '1', 'mood'),
    over('utility', 'random()', 'isRunning() ? 0.9 : random()'),
    over('every', { key: 'mood' }),
    each('n', 'mood'),
    each('mood', 'box.list'),
    each('at', 'box.list'),
    parent(
      'parallel',
      reference({ key: 'box.size' }),
      reference({ key: 'n' }),
      reference({ int: 1 }),
      reference(),
    ),
    reference({ key: 'mood' }),
  ];
  const inner = {
    name: 'In.ner',
    parameters: [{ name: 'n', kind: 'float', default: { float: 0.5 } }],
    locals: [{ key: 'flag', value: false }],
    root: parent('sequence', node('wait', { key: 'n' }), node('set', 'n', 'n + 1'), task('E'), task('A')),
  };
  const blackboard = [
    { key: 'n', value: 0.25, type: 'number', team: true },
    { key: 'mood', value: 'calm', oneOf: ['calm', 'alert'] },
    { key: 'at', value: { x: 1, y: 2 }, type: 'vector' },
    { key: 'box', value: { size: 0.25, list: [{ x: 3, y: 4 }, null] } },
  ];
  const steps = [0.25, { event: 'noise', value: 1, toTeam: true }, 0.25, 0.25, 0.25, 0.25];
  const { behaviours } = rootOf('A', { A: 'RRS' });
  expectSameRuns(
    roots.flatMap((root) => {
      const text = projectText(root, { version: 2, blackboard, trees: [{ name: 'Root', root }, inner] });
      const project = { ...loadProject(JSON.parse(text)), behaviours };
      return [true, false].map((isWatched) => ({ project, seed: 1, teamSize: 2, isWatched, steps }));
    }),
  );
});

test('faults, logs and rounded counts are the same too', () => {
  const bodies = [
    'sequence\n\t@set("a.b.c", "0.5")\n\t@set("old", "a")\n\t@set("a.b.d", "old.b")\n\tWait($a.b.d.c)',
    'sequence\n\t@set("a", "1")\n\t@set("a.b", "1")',
    'sequence\n\t@set("a..b", "0.5")\n\t@set("a.", "1")\n\tWait($a..b)',
    'sequence\n\t@set("a.b", "1")\n\tWait($a.c)',
    'repeat(40) @set("a.b", "a")',
    'parallel\n\tA\n\t@check("missing + 1")',
    'parallel\n\t@timeout($n) A\n\t@set("n", "\'x\'")',
    'fallback\n\tWait($missing)\n\trandom(-1, 2)\n\t\tA\n\t\tB\n\t@set("n", "n / 0")\n\tIsKeyDown("Nope")',
    'sequence\n\tDebugLog($n)\n\tDebugLogWarning($at)\n\tDebugLogError("巡回")\n\tDebugBreak\n\tRealtimeWait(0.5)',
    ...['0.5', '1.5', '2.5', '-1.5', '2.6'].map((count) => `repeat(${count}) B`),
  ];
  const blackboard = [
    { key: 'n', value: 2 },
    { key: 'at', value: { x: [1, 2.5, null, 'a"\v\u0001\\v'] } },
  ];
  const steps = Array.from({ length: 6 }, () => 0.25);
  expectSameRuns(
    bodies.map((body) => ({ project: { ...rootOf(body, { A: 'R' }), blackboard }, seed: 1, steps })),
  );
});

test('expressions are refused, fail and evaluate as in the TypeScript engine', () => {
  const blackboard = {
    at: { x: 1, y: 2 },
    goal: { y: 2, x: 1 },
    high: { x: 0.1, y: 2, z: -3 },
    list: [10, 'a', [0]],
    体力: 30,
    word: 'abc',
  };
  const atoms = [
    ...Object.keys(blackboard),
    ...`0 1 2.5 .5 1e2 'a' "b\\n" '' '1' true false null none`.split(' '),
  ];
  const operators = '* / % + - < <= > >= == != && ||'.split(' ');
  const functions = [...FUNCTIONS.keys(), 'now', 'nope'];
  const { sound } = fc.letrec<{ sound: string }>((tie) => ({
    sound: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom(...atoms),
      fc.constantFrom('3', '7', '0.1', '体力', 'at.x', 'list.length', 'word.length'),
      fc.tuple(tie('sound'), fc.constantFrom(...operators), tie('sound')).map((parts) => parts.join(' ')),
      fc
        .tuple(fc.constantFrom(...functions), fc.array(tie('sound'), { minLength: 1, maxLength: 3 }))
        .map(([name, values]) => `${name}(${values.join(', ')})`),
      fc.tuple(fc.constantFrom('!', '-', ''), tie('sound')).map(([sign, inner]) => `${sign}(${inner})`),
      fc
        .tuple(fc.constantFrom('at', 'list', 'word', 'none'), tie('sound'))
        .map(([of, index]) => `${of}[${index}]`),
      fc.tuple(tie('sound'), tie('sound'), tie('sound')).map(([test, yes, no]) => `${test} ? ${yes} : ${no}`),
    ),
  }));
  const unit = fc.constantFrom(...atoms, ...operators, ...'.[]()?:!, =$＜\u3000x'.split(''));
  const sources = [
    ...fc.sample(sound, { seed: 1, numRuns: 4000 }),
    ...fc.sample(fc.string({ unit, maxLength: 5 }), { seed: 1, numRuns: 6000 }),
    ...['at', 'high', '3'].flatMap((left) =>
      ['goal', 'high', '0', '0.3'].flatMap((right) => [
        `distance(${left}, ${right})`,
        ...operators.map((operator) => `${left} ${operator} ${right}`),
      ]),
    ),
    ...'round(-2.5);round(2.5);round(0.49999999999999994);sqrt(-1);clamp(5, 3, 1);vec(1, 2).y'.split(';'),
    ...'max(1 2);max(1, 2 3);max(1 2, 3);max(1, 2,);max(,1);(abs)(1);abs(1)(2);at.x(1);abs(1'.split(';'),
    ...' ,at;, at;at ,;at, ,;( ,at);(,at)'.split(';'),
    'at?.x',
    'list?.[0]',
    '1e400',
    'a === 1',
    "'a",
    'this',
    'at.__proto__',
    'list.push',
    '-7 % 4',
    'hp < ３',
    '1+'.repeat(499) + '1',
    '('.repeat(5000),
  ];
  const expected = sources.map((source) => {
    if (expressionFault(source)) return 'refused';
    try {
      const value = compileExpression(source).evaluate({
        get: (key) => new Map(Object.entries(blackboard)).get(key) ?? null,
      });
      return { value: value === 0 ? 0 : value };
    } catch {
      return 'fault';
    }
  });
  const { answers, errors } = answerCases('expressions', [{ blackboard, sources }]);
  const differences = sources
    .map((source, at) => ({ source, godot: answers[0][at], engine: expected[at] }))
    .filter(({ godot, engine }) => JSON.stringify(godot) !== JSON.stringify(engine));
  expect(differences.slice(0, 20)).toEqual([]);
  expect(errors).not.toContain('ERROR');
});
