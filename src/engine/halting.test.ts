import fc from 'fast-check';
import { expect, test } from 'vitest';
import { coreProjects } from '../dialects/core/testing/arbitraries.ts';
import { DEAF, Rig, mapNodes } from '../dialects/core/testing/rig.ts';
import { allNodes, branchNodes } from '../model/lookup.ts';
import type { Id, Project, TreeNode } from '../model/project.ts';
import { findErrors } from '../model/validate.ts';
import { coreNodes } from '../dialects/core/node-set.ts';
import { Status } from './status.ts';

const LAW = { seed: 1, numRuns: 300 };

/** Checks that starts alternate with endings, and gives the tasks that have started and not ended. */
function openTasks({ events }: Rig): string[] {
  const open = new Set<string>();
  for (const { sign, name, instance, result } of events) {
    const task = `${name} at ${instance}`;
    if (open.has(task) === (sign === '+')) expect.fail(`${sign}${task} is out of turn`);
    if (sign === '!' || (result !== undefined && result !== Status.Running)) open.delete(task);
    else open.add(task);
  }
  return [...open];
}

function tickLawfully(run: Rig, ticks: number): void {
  for (let tick = 0; tick < ticks; tick++) {
    if (!run.tick(0.02).endsWith('R')) expect(openTasks(run)).toEqual([]);
  }
}

function expectAllHaltable(run: Rig): void {
  run.agent.haltNode(0, 0);
  expect(openTasks(run)).toEqual([]);
  expect(run.agent.snapshot().progress.every((word) => word === 0)).toBe(true);
}

test('every started task ends or is halted exactly once, and is called on every tick until then', () => {
  const property = fc.property(coreProjects, fc.integer(), (project, seed) => {
    const run = new Rig(project, { seed });
    for (let tick = 0; tick < 20; tick++) {
      const from = run.events.length;
      tickLawfully(run, 1);
      const called = run.events.slice(from).map(({ name, instance }) => `${name} at ${instance}`);
      expect(called).toEqual(expect.arrayContaining(openTasks(run)));
    }
    expectAllHaltable(run);
    expect(run.logs.filter((log) => log.startsWith('fault'))).toEqual([]);
  });
  fc.assert(property, LAW);
});

test('the law holds when tasks throw, keys go wrong and results are forced', () => {
  const property = fc.property(coreProjects, fc.integer(), (project, seed) => {
    const run = new Rig(project, { seed });
    const mishap = new Error('Mishap');
    const sometimes = () => run.agent.random() < 0.1;
    run.agent.listener = {
      ...DEAF,
      enter: () => (sometimes() ? { status: Status.Failed, isForced: true } : undefined),
    };
    run.code.set('A', () => {
      if (run.agent.random() < 0.5) throw mishap;
      return Status.Running;
    });
    for (let tick = 0; tick < 20; tick++) {
      run.agent.blackboard.set('n', sometimes() ? null : 1);
      try {
        tickLawfully(run, 1);
      } catch (error) {
        if (error !== mishap) throw error;
      }
    }
    expectAllHaltable(run);
  });
  fc.assert(property, LAW);
});

type Edit = (node: TreeNode, other: TreeNode, id: Id) => (visited: TreeNode) => TreeNode;

const replacing =
  (make: (node: TreeNode, id: Id) => TreeNode): Edit =>
  (node, _, id) =>
  (visited) =>
    visited.id === node.id ? make(visited, id) : visited;

const without = (parent: TreeNode, { id }: TreeNode): TreeNode[] =>
  parent.children.filter((child) => child.id !== id);

const EDITS: Edit[] = [
  replacing((node) => ({ ...node, disabled: node.disabled ? undefined : true })),
  replacing((node) => ({ ...node, children: node.children.toReversed() })),
  replacing((node) => node.children[0] ?? node),
  replacing((node) => (node.type === 'task' ? { ...node, name: 'B' } : node)),
  ...['sequence', 'reactiveFallback', 'parallel', 'random', 'while', 'repeat'].flatMap((type) => [
    replacing((node) => ({ ...node, type, args: [] })),
    replacing((node, id) => {
      const sibling = { id: `${id}.sibling` as Id, type: 'task', name: 'C', args: [], children: [] };
      return { id, type, args: [], children: type === 'repeat' ? [node] : [sibling, node] };
    }),
  ]),
  (node) => (visited) => ({ ...visited, children: without(visited, node) }),
  ...Array<Edit>(8).fill((node, parent) => (visited) => {
    if (branchNodes(node).includes(parent)) return visited;
    const children = without(visited, node);
    return { ...visited, children: visited.id === parent.id ? [node, ...children] : children };
  }),
];

function edited(project: Project, [edit, first, second]: [Edit, number, number], id: string): Project {
  const nodes = allNodes(project).map(({ node }) => node);
  const parents = nodes.filter(({ children }) => children.length > 0);
  const [node, other] = [nodes[first % nodes.length]!, parents[second % parents.length]];
  const result = mapNodes(project, edit(node, other ?? node, id as Id));
  const idsAreUnique =
    allNodes(result).length === result.trees.flatMap(({ root }) => branchNodes(root!)).length;
  return idsAreUnique && findErrors(result, coreNodes).length === 0 ? result : project;
}

test('the law holds across edits of a running tree', () => {
  const edit = fc.tuple(fc.constantFrom(...EDITS), fc.nat(999), fc.nat(999));
  const rounds = fc.array(fc.array(edit, { minLength: 1, maxLength: 4 }), { minLength: 8, maxLength: 8 });
  const property = fc.property(coreProjects, rounds, (start, rounds) => {
    const run = new Rig(start);
    let project = start;
    rounds.forEach((edits, round) => {
      tickLawfully(run, 1 + (round % 2));
      project = edits.reduce((current, each, at) => edited(current, each, `new.${round}.${at}`), project);
      run.swap(project);
    });
    tickLawfully(run, 3);
    expectAllHaltable(run);
  });
  fc.assert(property, LAW);
});

test('the law holds across a swap to unrelated trees with the same ids', () => {
  const property = fc.property(coreProjects, coreProjects, (first, second) => {
    const run = new Rig(first);
    for (const next of [second, first, second]) {
      tickLawfully(run, 2);
      run.swap(next);
    }
    expectAllHaltable(run);
  });
  fc.assert(property, LAW);
});
