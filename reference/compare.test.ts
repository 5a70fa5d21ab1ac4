import { expect, test } from 'vitest';
import { finish } from '../src/debugger/scenarios/replay.ts';
import { dialectOf } from '../src/dialects/loader.ts';
import { compareBehaviour } from '../src/explorer/compare/compare.ts';
import { updateAllNodes } from '../src/model/edits/update.ts';
import { runnableFiles } from './runnable.ts';

test.each(['panda', 'btcpp', 'beehave'])(
  'relabelling every node of the %s files is proved the same',
  async (engine) => {
    for (const { name, project } of await runnableFiles(engine)) {
      const labelled = updateAllNodes(project, (node) => ({ ...node, label: `The ${node.id}` }));
      expect.soft(finish(compareBehaviour(project, labelled, dialectOf(project))).verdict, name).toBe('same');
    }
  },
);
