import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { core } from '../../dialects/core/dialect.ts';
import { rootOf } from '../../dialects/core/testing/rig.ts';
import { allNodes } from '../lookup.ts';
import { Refusal } from '../problem.ts';
import type { Project } from '../project.ts';
import { edits } from '../testing/edits.ts';
import { idOf, rootShape } from '../testing/shape.ts';
import { nodeFaults } from '../validate-node.ts';
import { branchesToPaste, clipBranches, clipScript, pasteBranches } from './clipping.ts';
import { changeType, shiftOrder, unwrap, wrapBranches } from './reshape.ts';
import { createNode, insertBranches, moveBranches, removeBranches } from './structure.ts';

const make = (type: string, name?: string) => createNode(core.nodeTypes.get(type)!, name ? { name } : {});
const into = ({ trees }: Project, position?: number) =>
  ({ kind: 'child', parent: trees[0].root.id, position }) as const;
const paste = (project: Project, clipping: Project) =>
  rootShape(pasteBranches(project, core, clipping, branchesToPaste(clipping), into(project)));

describe('a case', () => {
  const project = rootOf('@switch("n", 1, 2) A B C');
  const [a, b, c] = ['A', 'B', 'C'].map((name) => idOf(project, name));

  test('stays with its child, and the default stays last', () => {
    expect(rootShape(moveBranches(project, core, [a], into(project)))).toBe('switch("n", 2, 1)[B, A, C]');
    expect(rootShape(removeBranches(project, core, [a]))).toBe('switch("n", 2)[B, C]');
    expect(rootShape(removeBranches(project, core, [c]))).toBe('switch("n", 1, 2)[A, B]');
    expect(rootShape(wrapBranches(project, core, [a, b], make('sequence')))).toBe(
      'switch("n", 1)[sequence[A, B], C]',
    );
    expect(() => shiftOrder(project, core, [c], -1)).toThrow('stays last');
  });

  test('is fresh for a new child, unless that brings one that is free', () => {
    expect(rootShape(insertBranches(project, core, [make('task', 'D')], into(project)))).toBe(
      'switch("n", 1, 2, 3)[A, B, D, C]',
    );
    const clipping = clipBranches(project, core, [a]);
    expect(paste(project, clipping)).toBe('switch("n", 1, 2, 3)[A, B, A, C]');
    expect(paste(removeBranches(project, core, [a]), clipping)).toBe('switch("n", 2, 1)[B, A, C]');
    expect(paste(project, clipScript({ name: '', text: '@case(7) D' }, core)!)).toBe(
      'switch("n", 1, 2, 7)[A, B, D, C]',
    );
    expect(paste(rootOf('@utility("x") E'), clipping)).toBe('utility("x", "1")[E, A]');
    expect(paste(rootOf('random E'), clipping)).toBe('random[E, A]');
  });

  test('is one of the texts that its key allows', () => {
    const start = {
      ...rootOf('sequence A B'),
      blackboard: [{ key: 'state', value: 'calm', oneOf: ['calm', 'alert'] }],
    };
    expect(rootShape(changeType(start, core, into(start).parent, make('switch')))).toBe(
      'switch("state", "calm", "alert")[A, B]',
    );
  });
});

test('unwrapped children keep their scores, or take that of their parent', () => {
  const project = rootOf('@utility("a", "b")\n\t@utility("c", "d") A B\n\tsequence C D');
  const unwrapped = project.trees[0].root.children.reduce((all, { id }) => unwrap(all, core, id), project);
  expect(rootShape(unwrapped)).toBe('utility("c", "d", "b", "b")[A, B, C, D]');
});

test('no edit leaves a switch or a utility with the wrong number of cases or scores', () => {
  const start = rootOf(
    '@switch("n", 1, 2)\n\t@utility("a", "b") A B\n\trandom(1, 2) C D\n\t@switch("n", 5) E F',
  );
  const property = fc.property(fc.array(edits(core), { minLength: 4, maxLength: 12 }), (steps) => {
    let project = start;
    for (const step of steps) {
      try {
        project = step(project);
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
      }
    }
    const choosers = allNodes(project).filter(({ node }) => ['switch', 'utility'].includes(node.type));
    expect(
      choosers.flatMap(({ node }) => nodeFaults(node, core)).filter(({ code }) => code === 'bad-parameter'),
    ).toEqual([]);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
