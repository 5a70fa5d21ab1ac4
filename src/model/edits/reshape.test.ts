import { describe, expect, it } from 'vitest';
import { core } from '../../dialects/core/dialect.ts';
import { rootOf } from '../../dialects/core/testing/rig.ts';
import { projectFromScript } from '../../dialects/core/testing/script.ts';
import { freshId } from '../ids.ts';
import { entryTree } from '../lookup.ts';
import { idOf, rootShape } from '../testing/shape.ts';
import { branchesToPaste, clipBranches, pasteBranches } from './clipping.ts';
import { renameTree } from './naming.ts';
import { changeType, toggleDisabled, unwrap, wrapBranches } from './reshape.ts';
import { createNode } from './structure.ts';
import { addParameter, updateParameter } from './declarations.ts';
import { renameTask } from './tasks.ts';
import { extractTree, inlineReference } from './trees.ts';

const make = (type: string) => createNode(core.nodeTypes.get(type)!);
const project = rootOf('fallback\n\tsequence A B C\n\trepeat(3) A', { A: 'F' });
const ids = (...names: string[]) => names.map((name) => idOf(project, name));

describe('reshaping', () => {
  it('wraps siblings and unwraps them again', () => {
    const wrapper = make('race');
    const wrapped = wrapBranches(project, core, ids('B', 'C'), wrapper);
    expect(rootShape(wrapped)).toBe('fallback[sequence[A, race[B, C]], repeat(3)[A]]');
    expect(unwrap(wrapped, core, wrapper.id)).toEqual(project);
    expect(() => wrapBranches(project, core, ids('B', 'C'), make('not'))).toThrow(/exactly 1 child/);
  });

  it('changes a type, keeping the children and only arguments that mean the same', () => {
    const changed = (type: string) =>
      rootShape(changeType(project, core, idOf(project, 'repeat'), make(type)));
    expect(changed('retry')).toContain('retry(3)[A]');
    expect(changed('timeout')).toContain('timeout(2.0)[A]');
    expect(changed('random')).toContain('random[A]');
    expect(() => changeType(project, core, idOf(project, 'sequence'), make('not'))).toThrow(
      /Too many children/,
    );
  });

  it('keeps the children of a disabled node disabled when it is unwrapped', () => {
    const unwrapped = unwrap(toggleDisabled(project, ids('sequence')), core, idOf(project, 'sequence'));
    expect(rootShape(unwrapped)).toBe('fallback[~A, ~B, ~C, repeat(3)[A]]');
  });

  it('extracts a branch and inlines it again', () => {
    const reference = freshId();
    const extracted = extractTree(project, core, ids('sequence'), reference);
    expect([rootShape(extracted), rootShape(extracted, 1)]).toEqual([
      'fallback[Subtree, repeat(3)[A]]',
      'sequence[A, B, C]',
    ]);
    expect(inlineReference(extracted, core, reference)).toEqual(project);
    expect(rootShape(extractTree(project, core, ids('B', 'C'), reference), 1)).toBe('sequence[B, C]');
    expect(() => extractTree(project, core, ids('A', 'C'), reference)).toThrow(/next to each other/);
  });
});

describe('names', () => {
  const two = projectFromScript('tree("Root")\n\tsequence tree("Sub") Sub\ntree("Sub")\n\tA', { A: 'R' });

  it('follow a renamed tree, which stays the entry', () => {
    expect(rootShape(renameTree(two, core, two.trees[1]!.id, 'Next'))).toBe('sequence[Next, Sub]');
    expect(entryTree(renameTree(two, core, two.trees[0]!.id, 'Main'), core)?.name).toBe('Main');
    expect(() => renameTree(two, core, two.trees[1]!.id, 'ROOT')).toThrow(/already a tree/);
  });

  it('follow a renamed task, with its stub', () => {
    const renamed = renameTask(project, core, 'A', 'Aim');
    expect(rootShape(renamed)).toBe('fallback[sequence[Aim, B, C], repeat(3)[Aim]]');
    expect(renamed.behaviours).toMatchObject([{ task: 'Aim', results: 'F' }]);
  });

  it('give every use a new parameter, of its declared type', () => {
    const typed = updateParameter(
      addParameter(project, core, { kind: 'task', name: 'A' }),
      core,
      { kind: 'task', name: 'A' },
      0,
      {
        name: 'count',
        kind: 'int',
        default: { int: 2 },
      },
    );
    expect(rootShape(typed)).toBe('fallback[sequence[A(2), B, C], repeat(3)[A(2)]]');
  });

  it('never round a use that equals the old default', () => {
    const declared = updateParameter(rootOf('A(2.5)'), core, { kind: 'task', name: 'A' }, 0, {
      name: 'n',
      kind: 'float',
      default: { float: 2.5 },
    });
    expect(
      rootShape(
        updateParameter(declared, core, { kind: 'task', name: 'A' }, 0, {
          name: 'n',
          kind: 'int',
          default: { int: 3 },
        }),
      ),
    ).toBe('A(2.5)');
  });

  it('bring a pasted tree under a free name, unless the project has its equal', () => {
    const script = (leaf: string) =>
      projectFromScript(
        `tree("Root")\n\tsequence tree("Sub")\ntree("Sub")\n\tnot tree("Leaf")\ntree("Leaf")\n\t${leaf}`,
      );
    const clipping = clipBranches(script('A'), core, [idOf(script('A'), 'Sub')]);
    const paste = (target: typeof two) =>
      pasteBranches(target, core, clipping, branchesToPaste(clipping), {
        kind: 'child',
        parent: idOf(target, 'sequence'),
      });
    const shapes = (target: typeof two) =>
      target.trees.map(({ name }, at) => `${name}: ${rootShape(target, at)}`);
    expect(shapes(paste(script('A')))).toEqual(['Root: sequence[Sub, Sub]', 'Sub: not[Leaf]', 'Leaf: A']);
    expect(shapes(paste(paste(script('B'))))).toEqual([
      'Root: sequence[Sub, Sub2, Sub2]',
      'Sub: not[Leaf]',
      'Leaf: B',
      'Leaf2: A',
      'Sub2: not[Leaf2]',
    ]);
  });

  it('bring the trees and stubs that pasted nodes need', () => {
    const clipping = clipBranches(two, core, [idOf(two, 'sequence')]);
    const target = rootOf('fallback X');
    const pasted = pasteBranches(target, core, clipping, branchesToPaste(clipping), {
      kind: 'child',
      parent: idOf(target, 'fallback'),
    });
    expect([rootShape(pasted), rootShape(pasted, 1)]).toEqual(['fallback[X, sequence[Sub, Sub]]', 'A']);
    expect(pasted.behaviours).toEqual(two.behaviours);
  });
});
