import fc from 'fast-check';
import { expect, test } from 'vitest';
import { core } from '../dialects/core/dialect.ts';
import { Refusal } from '../model/problem.ts';
import type { Project } from '../model/project.ts';
import { edits } from '../model/testing/edits.ts';
import { idOf } from '../model/testing/shape.ts';
import { changedFiles } from './file-list.ts';
import { edited, json, open, retyped, save, stored, warningsOf } from './testing/documents.ts';

const A = { name: 'A.txt', text: 'tree("Root")\n\tsequence\n\t\tAim\n\t\ttree("Flee")\n' };
const B = { name: 'B.txt', text: 'tree("Flee")\n\tsequence\n\t\tHide\n\t\tRun\n' };
const stub = (results: string) => [{ task: 'Run', kind: 'pattern', results } as const];

/** Says something of every kind, its own way. */
const companion = (name: string, scripts: string[], results: string, number: number) =>
  json(`${name}.tickwood.json`, {
    name,
    scripts,
    entry: number === 2 ? 'Root' : 'Flee',
    settings: [{ name: 'version', value: results }],
    tasks: [{ name: 'Run', description: results }],
    blackboard: [{ key: 'health', value: number }],
    behaviours: stub(results),
    world: { width: 100 * number, height: 100 },
    scenarios: [{ name: 'Hides', expectations: [{ tick: 1, kind: 'never', node: `Flee.${number}` }] }],
    parked: [{ name: 'Flee', loose: [{ id: 'loose', type: 'task', name: `Spare${name}` }] }],
    layout: {
      nodes: [{ id: 'Flee.2', at: { x: number, y: 0 } }],
      notes: [{ id: 'note', tree: 'Flee.0', at: { x: 0, y: 0 }, text: name }],
    },
  });
const [BOTH, ALONE] = [companion('A', [A.name, B.name], 'S', 2), companion('B', [B.name], 'F', 3)];
const FILES = [B, A, ALONE, BOTH];

test('where companions disagree, that of the most scripts holds, with a warning', () => {
  const document = stored(open(FILES));
  expect(document.project).toMatchObject({
    name: 'A',
    entry: 'Root',
    behaviours: stub('S'),
    world: { width: 200 },
  });
  expect(warningsOf(document)).toHaveLength(7);
  expect(warningsOf(document).map(({ message }) => message)).toContainEqual(
    expect.stringContaining('task "Run" in B.tickwood.json differs from that in A.tickwood.json'),
  );
  expect(save(document, FILES)).toEqual(FILES);
});

test('each keeps its own values, but for the one that the user changes', () => {
  const typed = retyped(open(FILES), (text) => text.replace('Hide', 'Look\n\t\tHide'));
  const document = edited(typed, (project) => ({ ...project, behaviours: stub('R') }));
  const saved = save(document, FILES);
  const { project } = open([saved[0]!, saved[2]!]);
  expect(project).toMatchObject({
    name: 'B',
    entry: 'Flee',
    behaviours: stub('R'),
    settings: [{ value: 'F' }],
    tasks: [{ description: 'F' }],
    blackboard: [{ value: 3 }],
    world: { width: 300 },
    scenarios: [{ expectations: [{ node: idOf(project, 'Run') }] }],
    trees: [{ loose: [{ name: 'SpareB' }] }],
    layout: { nodes: [{ id: idOf(project, 'Hide'), at: { x: 3 } }], notes: [{ text: 'B' }] },
  });
  expect([warningsOf(document).length, warningsOf(open(saved)).length]).toEqual([6, 6]);
  expect(save(document, saved)).toEqual(saved);
});

test('after any edits, two companions read back without doubling or losing anything', () => {
  const counts = ({ trees, layout, scenarios, behaviours }: Project) => [
    trees.flatMap(({ loose }) => loose).length,
    layout.notes.length,
    layout.nodes.length,
    scenarios.length,
    behaviours,
  ];
  const law = fc.property(fc.array(edits(core), { maxLength: 5 }), (steps) => {
    let [document, saved] = [open(FILES), FILES];
    for (const step of steps) {
      try {
        document = edited(document, step);
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
      }
      saved = save(document, saved);
      expect(counts(open(saved).project)).toEqual(counts(document.project));
      expect(changedFiles(save(document, saved), saved)).toEqual([]);
    }
  });
  fc.assert(law, { seed: 13, numRuns: 150 });
});

test.each([
  ['cut short', BOTH.text.slice(0, 120)],
  ['in a merge conflict', `<<<<<<< HEAD\n${BOTH.text}\n=======\n`],
  ['too new', BOTH.text.replace('"version":1', '"version":99')],
  ['of another dialect', BOTH.text.replace('{', '{"dialect":"btcpp",')],
  ['empty', ''],
])('scripts open beside a companion that is %s, which is never written', (_, text) => {
  const files = [A, B, { ...BOTH, text }];
  const document = open(files);
  expect(warningsOf(document)).toMatchObject([
    { code: 'unusable-companion', message: expect.stringContaining(BOTH.name) },
  ]);
  expect(save(document, files)).toEqual(files);
  const stubbed = edited(document, (project) => ({ ...project, behaviours: stub('R') }));
  const saved = save(stubbed, files);
  expect(changedFiles(saved, files)).toMatchObject([{ name: 'A.companion.tickwood.json' }]);
  expect(open(saved).project.behaviours).toEqual(stub('R'));
  expect(save(stubbed, saved)).toEqual(saved);
});

test('the stub of one use stays with its node through edits here and elsewhere', () => {
  const script = (...lines: string[]) => ({
    name: 'A.txt',
    text: ['tree("Root")\n\tsequence', ...lines].join('\n\t\t'),
  });
  const stubbed = ({ project }) =>
    project.trees[0].root.children.flatMap(({ id }, at) => (id === project.behaviours[0].node ? [at] : []));
  const document = edited(open([script('Run', 'Aim', 'Run')]), (project) => ({
    ...project,
    behaviours: [{ ...stub('F')[0]!, node: project.trees[0]!.root!.children[2]!.id }],
  }));
  const typed = retyped(document, (text) => text.replace('Aim', 'Look\n\t\tAim'));
  const saved = save(stored(typed));
  expect(stubbed(open(saved))).toEqual([3]);
  expect(stubbed(open([script('Hide', 'Run', 'Look', 'Aim', 'Run'), saved[1]!]))).toEqual([4]);
  expect(stubbed(open([script('Run', 'Look', 'Aim'), saved[1]!]))).toEqual([]);
  const without = [{ name: 'A.txt', text: 'tree("Other")\n\tFlee' }, saved[1]!];
  const away = edited(open(without), (project) => ({ ...project, blackboard: [{ key: 'k', value: 1 }] }));
  expect(stubbed(open([saved[0]!, save(away, without)[1]!]))).toEqual([3]);
});
