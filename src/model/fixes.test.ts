import { describe, expect, test } from 'vitest';
import { core } from '../dialects/core/dialect.ts';
import { disabling, mapNodes, rootOf } from '../dialects/core/testing/rig.ts';
import { projectFromScript } from '../dialects/core/testing/script.ts';
import type { Project } from './project.ts';
import { nearNameFinder } from './validate-names.ts';
import { validate } from './validate.ts';

const logic = ({ trees }: Project) =>
  JSON.stringify(trees, (key, value) => (key === 'id' ? undefined : value));
const fixOf = (project: Project) => validate(project, core)[0]!.fix;
const fixed = (project: Project) => fixOf(project)!.apply(project);

test.each([
  ['RealtimeWait(2)', 'Write 2.0', 'RealtimeWait(2.0)'],
  ['IsMouseButtonDown(1.0)', 'Write 1', 'IsMouseButtonDown(1)'],
  ['DebugLog(3)', 'Write "3"', 'DebugLog("3")'],
  ['Wait', 'Set duration to 1.0', 'Wait(1.0)'],
  ['Wait(1, 2)', 'Remove the extra arguments', 'Wait(1)'],
  ['not A B', 'Wrap them in a Sequence', 'not sequence A B'],
  ['while A B C', 'Wrap the last 2 in a Sequence', 'while\n\tA\n\tsequence B C'],
  ['fallback\n\tA\n\tsequence', 'Delete it', 'fallback A'],
])('%j: %s', (body, label, wanted) => {
  expect(fixOf(rootOf(body))?.label).toBe(label);
  expect(logic(fixed(rootOf(body)))).toBe(logic(rootOf(wanted)));
  expect(validate(fixed(rootOf(body)), core)).toEqual([]);
});

test.each(['Wait("3")', 'IsMouseButtonDown(1.5)', 'while A', 'A\n\tB', 'tree "Root"', 'tree "root"'])(
  'no one fix is obvious for %j',
  (body) => expect(fixOf(rootOf(body))).toBeUndefined(),
);

describe('trees', () => {
  const calling = (name: string) => projectFromScript(`tree "Root"\n\ttree "${name}"\ntree "Patrol"\n\tA`);

  test('a near miss is pointed at the tree', () => {
    expect(logic(fixed(calling('Patorl')))).toBe(logic(calling('Patrol')));
  });

  test('any other missing tree is created, empty', () => {
    const project = fixed(calling('Flee'));
    expect(project.trees.map(({ name }) => name)).toEqual(['Root', 'Patrol', 'Flee']);
    expect(validate(project, core)).toMatchObject([{ code: 'empty-tree' }]);
  });

  test('the one tree that no other runs becomes the entry', () => {
    const project = fixed(projectFromScript('tree "Sub"\n\tA\ntree "Main"\n\ttree "Sub"'));
    expect(project.entry).toBe('Main');
    expect(validate(project, core)).toEqual([]);
    expect(fixOf(projectFromScript('tree "One"\n\tA\ntree "Two"\n\tA'))).toBeUndefined();
  });

  test('a disabled root, a lone loose branch and a type in the wrong case are put right', () => {
    const sound = rootOf('not A');
    const [tree] = sound.trees;
    for (const broken of [
      disabling(sound, 'not'),
      { ...sound, trees: [{ ...tree!, root: null, loose: [tree!.root!] }] },
      mapNodes(sound, (node) => (node.type === 'not' ? { ...node, type: 'Not' } : node)),
    ])
      expect(fixed(broken).trees).toEqual(sound.trees);
  });
});

test.each([
  ['go home', 'GoHome'],
  ['Ｐatrol', 'Patrol'],
  ['Patrl', 'Patrol'],
  ['Patroll', 'Patrol'],
  ['Attack2', undefined],
  ['Fun', undefined],
  ['Chase', undefined],
])('the name nearest to %s is %s', (name, near) => {
  expect(nearNameFinder(['GoHome', 'Patrol', 'Attack1', 'Run', 'ChaseA', 'ChaseB'])(name)).toBe(near);
});
