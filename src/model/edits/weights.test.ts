import fc from 'fast-check';
import { expect, test } from 'vitest';
import { beehave } from '../../dialects/beehave/dialect.ts';
import { named, node, projectOf } from '../../dialects/beehave/testing/build.ts';
import { core } from '../../dialects/core/dialect.ts';
import { rootOf } from '../../dialects/core/testing/rig.ts';
import { readProjectJson } from '../json/read.ts';
import { writeProjectJson } from '../json/write.ts';
import { allNodes } from '../lookup.ts';
import { Refusal } from '../problem.ts';
import type { Project } from '../project.ts';
import { edits } from '../testing/edits.ts';
import { idOf, rootShape } from '../testing/shape.ts';
import { branchesToPaste, clipBranches, pasteBranches } from './clipping.ts';
import { changeType, copyBranch, duplicateBranches, unwrap, wrapBranches } from './reshape.ts';
import { createNode, insertBranches, removeBranches } from './structure.ts';
import { mustLocate, setNodeFields } from './update.ts';

const make = (type: string) => createNode(core.nodeTypes.get(type)!);
const project = rootOf('random(1, 90, 9) A B C');
const ids = (...names: string[]) => names.map((name) => idOf(project, name));

test('a leaf that goes from one Random to another, or is copied there, weighs what it did', () => {
  const start = rootOf('random(100, 200, 300)\n\trandom(1, 90, 9) A B C\n\trandom(2, 3) D E\n\tF');
  const weights = (within: Project) =>
    allNodes(within).flatMap(({ node, parent, position }) =>
      node.name && parent ? `${node.name} ${JSON.stringify(parent.node.args[position])}` : [],
    );
  const known = weights(start);
  fc.assert(
    fc.property(
      fc.array(edits(core, ['move', 'shift', 'moveIn', 'moveOut', 'paste', 'remove', 'disable'])),
      (steps) => {
        let current = start;
        for (const step of steps) {
          try {
            const next = step(current);
            // Only a Random can hold a weight, so a leaf with no parent has none to keep.
            if (allNodes(next).some(({ node, parent }) => node.name && !parent)) continue;
            current = next;
          } catch (error) {
            if (!(error instanceof Refusal)) throw error;
          }
          expect(known).toEqual(expect.arrayContaining(weights(current)));
        }
      },
    ),
    { seed: 15 },
  );
});

test('cutting every child and pasting them back keeps the weights, through the clipboard’s text', () => {
  const text = writeProjectJson(clipBranches(project, core, ids('A', 'B', 'C')));
  const clipping = readProjectJson({ name: 'a.json', text }, [core]);
  const emptied = removeBranches(project, core, ids('A', 'B', 'C'));
  const placement = { kind: 'child', parent: idOf(project, 'random') } as const;
  expect(rootShape(pasteBranches(emptied, core, clipping, branchesToPaste(clipping), placement))).toBe(
    rootShape(project),
  );
});

test('a duplicate weighs what its original does', () => {
  const { node } = mustLocate(project, idOf(project, 'A'));
  expect(rootShape(duplicateBranches(project, core, [node], [copyBranch(node)]))).toBe(
    'random(1, 1, 90, 9)[A, A, B, C]',
  );
});

test('wrapping leaves the odds of the other children alone, and unwrapping a Random takes it back', () => {
  const [random, sequence] = [make('random'), make('sequence')];
  const wrapped = wrapBranches(project, core, ids('A', 'B'), random);
  expect(rootShape(wrapped)).toBe('random(91, 9)[random(1, 90)[A, B], C]');
  expect(unwrap(wrapped, core, random.id)).toEqual(project);
  expect(rootShape(wrapBranches(project, core, ids('A'), random))).toBe('random(1, 90, 9)[random[A], B, C]');
  const shared = unwrap(wrapBranches(project, core, ids('A', 'C'), sequence), core, sequence.id);
  expect(rootShape(shared)).toBe('random(5, 5, 90)[A, C, B]');
});

test('weights that were typed before the children wait for them', () => {
  const empty = rootOf('random');
  const add = (within: Project, type: string) =>
    insertBranches(within, core, [make(type)], { kind: 'child', parent: idOf(within, 'random') });
  expect(
    rootShape(
      ['fail', 'succeed'].reduce(
        add,
        setNodeFields(empty, idOf(empty, 'random'), { args: [{ int: 3 }, { int: 1 }] }),
      ),
    ),
  ).toBe('random(3, 1)[fail, succeed]');
});

test('a weight that is a port passes to whatever takes the child’s place', () => {
  const leaf = named('task', 'A', { weight: 7 });
  const scene = projectOf(node('selector_random', { use_weights: true }, leaf, 'B'));
  const first = (within: Project) => within.trees[0]!.root!.children[0]!;
  const wrapper = node('inverter');
  const wrapped = wrapBranches(scene, beehave, [leaf.id], wrapper);
  expect([first(wrapped).ports, first(wrapped).children[0]!.ports]).toEqual([leaf.ports, undefined]);
  expect(first(unwrap(wrapped, beehave, wrapper.id))).toEqual(leaf);
  expect(first(changeType(scene, beehave, leaf.id, node('action'))).ports).toEqual(leaf.ports);
});
