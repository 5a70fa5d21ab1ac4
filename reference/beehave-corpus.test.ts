import { expect, test } from 'vitest';
import { beehave } from '../src/dialects/beehave/dialect.ts';
import { checkRandomEdits, open } from '../src/dialects/beehave/format/testing/round-trip.ts';
import { DIALECTS } from '../src/dialects/testing/all.ts';
import { openFiles } from '../src/files/open.ts';
import { filesToSave } from '../src/files/save.ts';
import { branchNodes, countNodes, entryTree, treeNamed } from '../src/model/lookup.ts';
import type { Project, TreeNode } from '../src/model/project.ts';
import { validate } from '../src/model/validate.ts';
import { MANIFEST, load, loadNamed } from './beehave-corpus.ts';

function expandedSize(project: Project, root: TreeNode): number {
  const sizes = branchNodes(root).map(({ type, name }) => {
    const inner = type === 'instance' && treeNamed(project, name)?.root;
    return inner ? expandedSize(project, inner) : 1;
  });
  return sizes.reduce((sum, size) => sum + size);
}

test('the manifest lists 15 scenes', () => expect(MANIFEST).toHaveLength(15));

test.each(MANIFEST)('$file opens, and saves as it was', ({ file, bt_nodes, of_which_instances }) => {
  const { document, format } = openFiles([load(file)], DIALECTS);
  const { project } = document;
  const instances = project.trees
    .flatMap(({ root }) => branchNodes(root!))
    .filter(({ type }) => type === 'instance');
  expect([format, countNodes(project), instances.length]).toEqual([
    'beehave',
    Number(bt_nodes),
    Number(of_which_instances),
  ]);
  const errors = [...validate(project, beehave), ...beehave.formats[0]!.portability(project)];
  expect(errors.filter(({ severity }) => severity === 'error')).toEqual([]);
  expect(filesToSave(document, beehave, [load(file)])).toEqual([load(file)]);
});

test.each([
  ['Spellcaster', 'CheckSuspicion'],
  ['Zombie', 'BaseEnemy'],
])('%s resolves with %s, in either order', (outer, inner) => {
  const files = [loadNamed(outer), loadNamed(inner)];
  const { bt_nodes_expanded } = MANIFEST.find(({ file }) => file === files[0]!.name)!;
  for (const order of [files, files.toReversed()]) {
    const { project } = open(...order);
    expect(expandedSize(project, entryTree(project, beehave)!.root!)).toBe(Number(bt_nodes_expanded));
  }
  checkRandomEdits(files, 25);
});

test.each(MANIFEST)('$file survives random edits', ({ file }) => checkRandomEdits([load(file)], 40));
