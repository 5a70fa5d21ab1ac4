import { describe, expect, it } from 'vitest';
import { core } from '../../dialects/core/dialect.ts';
import { rootOf } from '../../dialects/core/testing/rig.ts';
import { projectFromScript } from '../../dialects/core/testing/script.ts';
import type { Project } from '../project.ts';
import { idOf, rootShape, shapeOf } from '../testing/shape.ts';
import { connect, createNode, insertBranches, moveBranches, removeBranches } from './structure.ts';

const make = (type: string, name?: string) => createNode(core.nodeTypes.get(type)!, name ? { name } : {});
const move = (project: Project, name: string, parent: string, position?: number) =>
  moveBranches(project, core, [idOf(project, name)], {
    kind: 'child',
    parent: idOf(project, parent),
    position,
  });
const detach = (project: Project, name: string) =>
  moveBranches(project, core, [idOf(project, name)], { kind: 'loose', tree: project.trees[0]!.id });

const project = rootOf('fallback\n\tsequence A B\n\tnot C\n\tD');

describe('structural edits', () => {
  it('inserts as a child, and above a node', () => {
    const child = insertBranches(project, core, [make('task', 'X')], {
      kind: 'child',
      parent: idOf(project, 'sequence'),
      position: 1,
    });
    expect(rootShape(child)).toBe('fallback[sequence[A, X, B], not[C], D]');
    const above = insertBranches(project, core, [make('mute')], { kind: 'above', node: idOf(project, 'D') });
    expect(rootShape(above)).toBe('fallback[sequence[A, B], not[C], mute[D]]');
  });

  it('counts a position among the children as they were before the move', () => {
    expect(rootShape(move(project, 'sequence', 'fallback', 2))).toBe('fallback[not[C], sequence[A, B], D]');
    expect(rootShape(move(project, 'D', 'fallback', 0))).toBe('fallback[D, sequence[A, B], not[C]]');
    expect(rootShape(move(project, 'A', 'fallback', 1))).toBe('fallback[sequence[B], A, not[C], D]');
  });

  it('leaves untouched branches as the same objects', () => {
    const edited = removeBranches(project, core, [idOf(project, 'C')]);
    expect(edited.trees[0]!.root!.children[0]).toBe(project.trees[0]!.root!.children[0]);
  });

  it('keeps each weight with its child', () => {
    const weighted = rootOf('random(1, 2, 6) A B C');
    expect(rootShape(move(weighted, 'C', 'random', 0))).toBe('random(6, 1, 2)[C, A, B]');
    expect(rootShape(removeBranches(weighted, core, [idOf(weighted, 'A')]))).toBe('random(2, 6)[B, C]');
    const wrapped = insertBranches(weighted, core, [make('not')], {
      kind: 'above',
      node: idOf(weighted, 'B'),
    });
    expect(rootShape(wrapped)).toBe('random(1, 2, 6)[A, not[B], C]');
  });

  it('refuses a cycle, a second parent and too many children, with the reason', () => {
    const loose = detach(project, 'D');
    const wire = (parent: string, child: string) => () =>
      connect(loose, core, idOf(loose, parent), idOf(loose, child));
    expect(shapeOf(loose.trees[0]!.loose[0])).toBe('D');
    expect(wire('sequence', 'fallback')).toThrow(/cycle/);
    expect(wire('sequence', 'C')).toThrow(/already has a parent, Not/);
    expect(wire('not', 'D')).toThrow(/Not takes exactly 1 child/);
    expect(wire('A', 'D')).toThrow(/A takes no children/);
    expect(rootShape(wire('sequence', 'D')())).toBe('fallback[sequence[A, B, D], not[C]]');
    expect(() => move(project, 'fallback', 'sequence')).toThrow(/cycle/);
  });

  it('refuses a reference that would make a tree run itself', () => {
    const two = projectFromScript('tree("Root")\n\ttree("Sub")\ntree("Sub")\n\tsequence A');
    const placement = { kind: 'child', parent: idOf(two, 'sequence') } as const;
    expect(() => insertBranches(two, core, [make('tree', 'Root')], placement)).toThrow(/cycle/);
  });
});
