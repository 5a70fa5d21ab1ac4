import fc from 'fast-check';
import { expect, test } from 'vitest';
import { coreProjects } from '../dialects/core/testing/arbitraries.ts';
import { Rig, disabling, mapNodes, rootOf } from '../dialects/core/testing/rig.ts';
import { projectFromScript } from '../dialects/core/testing/script.ts';
import type { Id } from '../model/project.ts';

/** A node's id is its name or type, so that the same word in two scripts is the same node. */
const project = (body: string) =>
  mapNodes(rootOf(body, { X: 'R', Y: 'R' }), (node) => ({ ...node, id: (node.name ?? node.type) as Id }));

test.each([
  ['a sibling added before the running node', 'sequence A X', 'sequence B A X', '', '.X R'],
  ['a sibling removed', 'sequence A X B', 'sequence X B', '', '.X R'],
  ['the running node removed', 'sequence X A', 'sequence A', '!X', '+A S'],
  ['the running node wrapped', 'sequence A X', 'sequence A not X', '', '.X R'],
  ['its parent removed', 'sequence A not X', 'sequence A X', '', '.X R'],
  ['its parent replaced', 'sequence A X', 'fallback A X', '', '.X R'],
  ['a move into an idle branch', 'sequence X not A', 'sequence B not X', '!X', '+B +X R'],
  ['two running nodes put in a sequence', 'parallel X Y', 'sequence X Y', '!Y', '.X R'],
  ['a child added to a parallel', 'parallel A X Y', 'parallel B Y X A', '', '+B .Y .X R'],
  ["a parallel's last running child removed", 'parallel A X', 'parallel A', '!X', 'S'],
  ['the chosen child moved', 'random(0, 1) A X', 'random(0, 1) X A', '', '.X R'],
  ['the chosen child removed', 'random(0, 1) A X', 'random A', '!X', '+A S'],
  ['a wait shortened', 'sequence A Wait(9)', 'sequence A Wait(1)', '', 'S'],
  ['a wait changed from ticks to seconds', 'Wait(9)', 'Wait(1.0)', '', 'R'],
])('%s', (_, before, after, halts, nextTick) => {
  const run = new Rig(project(before));
  run.tick();
  expect(run.swap(project(after))).toBe(halts);
  expect(run.tick()).toBe(nextTick);
});

test('a running task that is renamed or disabled is halted', () => {
  const before = project('parallel X Y');
  const run = new Rig(before);
  run.tick();
  const renamed = mapNodes(before, (node) => (node.name === 'X' ? { ...node, name: 'A' } : node));
  expect(run.swap(disabling(renamed, 'Y'))).toBe('!X !Y');
  expect(run.tick()).toBe('+A S');
});

test("a task's state and a cooldown move with their nodes", () => {
  const run = new Rig(project('sequence A @cooldown(9) B'));
  const states: unknown[] = [];
  run.code.set('A', (_, task) => {
    states.push(task.state);
    task.state = 'kept';
    return true;
  });
  run.tick();
  run.swap(project('sequence Wait(0) A @cooldown(9) B'));
  expect(run.tick()).toBe('+A F');
  expect(states).toEqual([undefined, 'kept']);
});

test('swapping to the same trees changes nothing', () => {
  const property = fc.property(coreProjects, (same) => {
    const [left, swapped] = [new Rig(same), new Rig(same)];
    for (let tick = 0; tick < 10; tick++) {
      expect(swapped.swap(same)).toBe('');
      expect(swapped.tick()).toBe(left.tick());
    }
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});

test('a running tree keeps its locals when its root is replaced', () => {
  const withInner = (task: string) => {
    const plain = mapNodes(
      projectFromScript(`tree("Root")\n\ttree("Inner")\ntree("Inner")\n\t${task}`, { X: 'R', Y: 'R' }),
      (node) => ({ ...node, id: node.name as Id }),
    );
    const [root, inner] = plain.trees;
    return { ...plain, trees: [root!, { ...inner!, locals: [{ key: 'n', value: 1 }] }] };
  };
  const run = new Rig(withInner('X'));
  run.tick();
  run.agent.blackboard.set('Inner › n', 2);
  expect([run.swap(withInner('Y')), run.tick()]).toEqual(['!X', '+Y R']);
  expect(run.agent.blackboard.get('Inner › n')).toBe(2);
});
