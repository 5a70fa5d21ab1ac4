import { expect, test } from 'vitest';
import { node, projectOf } from '../../dialects/beehave/testing/build.ts';
import { loadDialects } from '../../dialects/loader.ts';
import { unusedTrees } from './unused-trees.ts';

test('a scene with a BeehaveTree is in use, and a branch that no scene instances is not', async () => {
  await loadDialects();
  const scenes = { Zombie: node('beehave_tree', {}, 'Bite'), Branch: node('sequence', {}, 'Idle') };
  const project = projectOf(node('beehave_tree', {}, 'Patrol'), { scenes });
  expect([...unusedTrees(project)].map(({ name }) => name)).toEqual(['Branch']);
});
