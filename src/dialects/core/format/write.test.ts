import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import type { Argument } from '../../../model/argument.ts';
import { renameTree } from '../../../model/edits/naming.ts';
import {
  changeType,
  shiftOrder,
  toggleDisabled,
  unwrap,
  wrapBranches,
} from '../../../model/edits/reshape.ts';
import { createNode, insertBranches, moveBranches, removeBranches } from '../../../model/edits/structure.ts';
import { extractTree, removeTree } from '../../../model/edits/trees.ts';
import { type NodeFields, setNodeFields } from '../../../model/edits/update.ts';
import { freshId } from '../../../model/ids.ts';
import { LIMITS } from '../../../model/limits.ts';
import type { Project, TreeNode } from '../../../model/project.ts';
import { idOf } from '../../../model/testing/shape.ts';
import { coreNodes } from '../node-set.ts';
import { coreProjects } from '../testing/arbitraries.ts';
import { panda } from './format.ts';
import { checkRandomEdits, oddText, openScript, writeChecked } from './testing/round-trip.ts';

type Edit = (project: Project) => Project;

function edited(text: string, ...steps: Edit[]): string {
  const { project, base } = openScript(text);
  return writeChecked(steps.reduce((current, step) => step(current), project).trees, base);
}

const made = (word: string) =>
  coreNodes.nodeTypes.has(word)
    ? createNode(coreNodes.nodeTypes.get(word)!)
    : createNode(coreNodes.nodeTypes.get('task')!, { name: word });
const set =
  (name: string, fields: NodeFields): Edit =>
  (project) =>
    setNodeFields(project, idOf(project, name), fields);
const args = (name: string, ...values: Argument[]) => set(name, { args: values });
const add =
  (word: string, parent: string, position?: number): Edit =>
  (project) =>
    insertBranches(project, coreNodes, [made(word)], {
      kind: 'child',
      parent: idOf(project, parent),
      position,
    });
const move =
  (name: string, parent: string, position?: number): Edit =>
  (project) =>
    moveBranches(project, coreNodes, [idOf(project, name)], {
      kind: 'child',
      parent: idOf(project, parent),
      position,
    });
const remove =
  (name: string): Edit =>
  (project) =>
    removeBranches(project, coreNodes, [idOf(project, name)]);
const wrap =
  (name: string, word: string): Edit =>
  (project) =>
    wrapBranches(project, coreNodes, [idOf(project, name)], made(word));
const lift =
  (name: string): Edit =>
  (project) =>
    unwrap(project, coreNodes, idOf(project, name));
const retype =
  (name: string, word: string): Edit =>
  (project) =>
    changeType(project, coreNodes, idOf(project, name), made(word));
const toggle =
  (name: string): Edit =>
  (project) =>
    toggleDisabled(project, [idOf(project, name)]);
const raise =
  (name: string): Edit =>
  (project) =>
    shiftOrder(project, coreNodes, [idOf(project, name)], -1);

const inRoot = (body: string) => `tree("Root")\n\t${body.replaceAll(/\n(?!\n)/g, '\n\t')}\n`;

describe('the text after an edit', () => {
  test.each<[string, string, string, ...Edit[]]>([
    ['a bare argument', 'A .50  +1 // c', 'A .50  2 // c', args('A', { float: 0.5 }, { int: 2 })],
    ['one more argument', 'A ( 1,2 )', 'A ( 1,2,true )', args('A', { int: 1 }, { int: 2 }, true)],
    ['a first argument', 'A()', 'A(1.0)', args('A', { float: 1 })],
    ['no argument, before a comment', 'A(1)// c', 'A // c', args('A')],
    ['a keyword in capitals', 'REPEAT 2 A', 'REPEAT 3 A', args('repeat', { int: 3 })],
    ['a name in a chain', 'While  Not A 1\n\tB', 'While  Not C 1\n\tB', set('A', { name: 'C' })],
    ['a type', 'sequence // c\n\tA', '@reactiveSequence // c\n\tA', retype('sequence', 'reactiveSequence')],
    ['a link less', 'repeat mute A', 'repeat A', lift('mute')],
    ['a link more', 'repeat mute A', 'repeat mute not A', wrap('A', 'not')],
    ['a replaced end', 'not A', 'not B', remove('A'), add('B', 'not')],
    ['a child less in a chain', 'while sequence A B C\n\tD', 'while sequence A C\n\tD', remove('B')],
    ['a child after a chain', 'sequence A B', 'sequence A B\n\tC', add('C', 'sequence')],
    ['a label', 'A', 'A // [Go] now', set('A', { label: 'Go', comment: 'now' })],
    ['a changed comment', 'A\t\t//old', 'A\t\t// new', set('A', { comment: 'new' })],
    ['a removed comment', 'A  // old', 'A', set('A', { comment: undefined })],
    ['a comment of two lines', 'A', 'A // @"a\\nb"', set('A', { comment: 'a\nb' })],
    ['a comment like a label', 'A', 'A // @"[a] b"', set('A', { comment: '[a] b' })],
    [
      'a comment in a chain',
      'while not A // w\n\tB',
      'while // w\n\tnot A // n\n\tB',
      set('not', { comment: 'n' }),
    ],
    [
      'odd names and strings',
      'A',
      '@task("Go left", @"a\\"b", $"a b")',
      args('A', 'a"b', { key: 'a b' }),
      set('A', { name: 'Go left' }),
    ],
    [
      'a disabled branch',
      'race\n\tnot // c\n\t\tA\n\tB',
      'race\n\t//@off not // c\n\t\t//@off A\n\tB',
      toggle('not'),
    ],
    ['an enabled branch', '//@off not\n\t//@off //@off A', 'not\n\t//@off A', toggle('not')],
    ['a disabled weight', 'random 1 2 3\n\tA\n\tB\n\tC', 'random 1 3\n\tA\n\t//@off(2) B\n\tC', toggle('B')],
    ['a new parent', 'race\n\tA\n\n\t// b\n\tB', 'race\n\tA\n\n\tnot\n\t\t// b\n\t\tB', wrap('B', 'not')],
    ['a new first child', 'race\n\t\t\tA', 'race\n\t\t\tB\n\t\t\tA', add('B', 'race', 0)],
    [
      'a swap',
      'race\n\t// a\n\tA 1\n\t// b\n\tB  //x1',
      'race\n\t// b\n\tB  //x1\n\t// a\n\tA 1',
      raise('B'),
    ],
    ['a removed node', 'race\n\tA\n\t// Old\n\tB // b\n\tC', 'race\n\tA\n\t// Old\n\tC', remove('B')],
  ])('%s', (_, before, after, ...steps) => expect(edited(inRoot(before), ...steps)).toBe(inRoot(after)));

  test('new lines follow the indentation, the line ends and the lack of a final one', () => {
    expect(edited('tree "Root"\r\n    race\r\n        A', add('not', 'race'), add('B', 'not'))).toBe(
      'tree "Root"\r\n    race\r\n        A\r\n        not\r\n            B',
    );
  });

  test('a block comment leaves a changed line for one of its own', () => {
    expect(edited(inRoot('not /* why */ A'), set('A', { name: 'B' }))).toBe(
      'tree("Root")\n/* why */\n\tnot B\n',
    );
  });

  const TWO =
    '// Guard\n\ntree "Root"\n\trace\n\t\tA\n\t\t// n\n\t\tnot\n\n\t\t\tB 1\n\t\t//C\n\n// Other\ntree "T"\n\tmute\n\t\tparallel\n\t\t\tD\n';

  test('a branch takes its text to another tree', () => {
    expect(edited(TWO, move('not', 'parallel', 0))).toBe(
      '// Guard\n\ntree "Root"\n\trace\n\t\tA\n\t\t//C\n\n// Other\ntree "T"\n\tmute\n\t\tparallel\n\t\t\t// n\n\t\t\tnot\n\n\t\t\t\tB 1\n\t\t\tD\n',
    );
  });

  test('trees are renamed, added and removed', () => {
    expect(edited(TWO, (project) => renameTree(project, coreNodes, project.trees[1]!.id, 'U'))).toBe(
      TWO.replace('"T"', '"U"'),
    );
    const added = edited(inRoot('not A 1'), (project) =>
      extractTree(project, coreNodes, [idOf(project, 'A')], freshId()),
    );
    expect(added).toBe('tree("Root")\n\tnot tree("Subtree")\n\ntree("Subtree")\n\tA 1\n');
    expect(edited(added, (project) => removeTree(project, project.trees[1]!.id))).toBe(
      inRoot('not tree("Subtree")'),
    );
  });

  test('the file never ends in a way that Panda misreads', () => {
    expect(writeChecked([])).toBe('\n');
    expect(edited('tree "Root"\n\trace\n\t\tA //x\n\t\tB', remove('B'))).toBe(
      'tree "Root"\n\trace\n\t\tA //x\n',
    );
  });
});

describe('any trees read back', () => {
  const alone = (node: Partial<TreeNode>, name = 'Root') => [
    { id: freshId(), name, root: { ...made('A'), ...node }, loose: [] },
  ];

  test('without a base', () => {
    fc.assert(
      fc.property(coreProjects, ({ trees }) => void writeChecked(trees)),
      { seed: 1 },
    );
  });

  test('with any text in any place', () => {
    const property = fc.property(oddText, oddText, (first, second) => {
      const values = [first, { key: first }, { enum: second }];
      const text = writeChecked(alone({ name: first, label: first, comment: second, args: values }, second));
      expect(text).not.toMatch(/\/[/*]"|[\0\uFFFD\p{Cs}]/u);
    });
    fc.assert(property, { seed: 1, numRuns: 1500 });
  });

  test.each<[Partial<TreeNode>, string]>([
    [{ type: 'Selector', name: undefined }, '@node("Selector")'],
    [{ type: 'not', name: undefined, args: [true] }, '@node("not", true)'],
    [{ type: 'tree', name: '' }, '@tree("")'],
    [{ name: 'Wait', args: [{ float: 1e39 }] }, '@task("Wait", @1.0e+39)'],
    [{ children: [made('B')] }, 'A\n\tB'],
  ])('with the fault %j', (node, body) => expect(writeChecked(alone(node))).toBe(inRoot(body)));

  test('at the limit of size', () => {
    const text = inRoot(`sequence${'\n\tA'.repeat(LIMITS.nodes - 2)}\n\tB`);
    const { project, base } = openScript(text);
    const trees = move('B', 'sequence', 0)(project).trees;
    expect(panda.write(trees, base) === inRoot(`sequence\n\tB${'\n\tA'.repeat(LIMITS.nodes - 2)}`)).toBe(
      true,
    );
  }, 30_000);
});

describe('random edits', () => {
  const tidy = [
    '// A guard',
    '',
    'tree "Root" // entry',
    '\tFallback',
    '\t\t// First, fight',
    '\t\twhile not Dead  // [Alive] still',
    '\t\t\trepeat(2) mute tree("First")',
    '',
    '\t\trandom 1 2.0 3',
    '\t\t\tA 1 "x"',
    '\t\t\t//@off(5) sequence A B',
    '\t\t\t\t//@off //@off B',
    '\t\t\tB()',
    '\t\t//Old',
    '/* Shared',
    '   part */',
    'tree("First")',
    '\tsequence(1)',
    '\t\tA B not A',
    '\t\twhile sequence A B',
    '\t\t\tWait .5',
  ].join('\n');

  test.each([
    ['tabs', `${tidy}\n`],
    ['four spaces and CRLF', tidy.replaceAll('\t', '    ').replaceAll('\n', '\r\n')],
    ['two spaces and CR', `${tidy.replaceAll('\t', '  ').replaceAll('\n', '\r')}\r// end`],
  ])('keep the untouched lines of a script with %s', (_, text) => checkRandomEdits(text, 200), 30_000);

  test('read back from the strangest layouts', () => {
    const strange = [
      ' tree "Root"\trace // a',
      '\t\t\t\t/* b */ A(1)B,not(A) /* c */ B',
      '  \t\t sequence A /* d',
      '\t\t\t\t*/ B 1 /* e */ (2) // f',
      '    A\tB\r',
      '//@off\t\trandom(1 2 3 4) A B',
      'tree "A" tree"B"',
      '   mute A  \n\t',
    ];
    checkRandomEdits(strange.join('\n'), 300, { keepsRows: false });
  }, 30_000);
});
