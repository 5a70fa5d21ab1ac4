import { expect, test } from 'vitest';
import { core } from '../../dialects/core/dialect.ts';
import { openScript } from '../../dialects/core/format/testing/round-trip.ts';
import { freshId } from '../ids.ts';
import type { Project } from '../project.ts';
import { branchesToPaste, pasteBranches, withOwnKeysKept } from './clipping.ts';
import { createReference } from './structure.ts';
import { makeLocals, privateKeys } from './tree-keys.ts';
import { duplicateTree, extractTree, inlineReference } from './trees.ts';

const project: Project = {
  ...openScript(`tree("Root") @params(float speed = 1.0, int unused = 2) @locals(seen = false)
  sequence
    sequence Look @set("tries", "tries + speed + input") @set("alarm", "1") @set("done", "true")
    @check("done")`).project,
  tasks: [{ name: 'Look', kind: 'action', parameters: [], writes: ['seen'] }],
  blackboard: [
    { key: 'tries', value: 3 },
    { key: 'alarm', value: 0, team: true },
  ],
};
const [root] = project.trees;
const reference = freshId();
const extracted = extractTree(project, core, [root.root.children[0].id], reference);
const subtree = extracted.trees[1];

test('extracting passes on the parameters and locals in use, and inlining takes that back', () => {
  expect(subtree.parameters).toEqual([
    { name: 'speed', kind: 'key' },
    { name: 'seen', kind: 'key' },
  ]);
  expect(extracted.trees[0].root.children[0].args).toEqual([{ key: 'speed' }, { key: 'seen' }]);
  expect(inlineReference(extracted, core, reference).trees).toEqual(project.trees);
});

test('a key that only the new tree writes and reads can become its local', () => {
  expect(privateKeys(extracted, core, subtree.id)).toEqual(['tries']);
  const { trees, blackboard } = makeLocals(extracted, core, subtree.id, ['tries']);
  expect(trees[1].locals).toEqual([{ key: 'tries', value: 3 }]);
  expect(blackboard.map(({ key }) => key)).toEqual(['alarm']);
});

test.each([
  ['', '', '@locals(n = 0)', 'starts afresh'],
  ['', ', 1', '@params(int n)', 'starts afresh'],
  ['', ', $m', '@params(int n)', 'stands for $m'],
  ['@locals(n = 0)', '', '', 'hides'],
])('inlining is refused if a name would mean another key: %s%s %s', (outer, args, inner, reason) => {
  const { project } = openScript(
    `tree("Root") ${outer}\n  tree("B"${args})\ntree("B") ${inner}\n  @check("n")`,
  );
  expect(() => inlineReference(project, core, project.trees[0].root.id)).toThrow(reason);
});

test('a new reference has arguments up to the last parameter without a default', () => {
  const [tree] = openScript('tree("A") @params(int a = 2, key goal, bool b, int c = 1)').project.trees;
  expect(createReference(core, tree).args).toEqual([{ int: 2 }, { key: 'goal' }, false]);
});

test('a tree that is duplicated or pasted has its parameters and locals', () => {
  const { parameters, locals } = root;
  expect(duplicateTree(project, core, root, freshId()).trees[1]).toMatchObject({ parameters, locals });
  const [target, clipping] = [openScript('tree("Root")\n  A').project, withOwnKeysKept(project, core)];
  const placement = { kind: 'loose', tree: target.trees[0].id } as const;
  const { trees } = pasteBranches(target, core, clipping, branchesToPaste(clipping), placement);
  expect(trees[1]).toMatchObject({ name: trees[0].loose[0].name, parameters, locals });
});

test('an extracted node keeps its own stub', () => {
  const [branch] = root.root.children;
  const behaviours = [{ task: 'Look', node: branch.children[0].id, kind: 'pattern' as const, results: 'F' }];
  expect(extractTree({ ...project, behaviours }, core, [branch.id], freshId()).behaviours).toEqual(
    behaviours,
  );
});
