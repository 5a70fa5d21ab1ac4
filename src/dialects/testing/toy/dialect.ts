// "toy Aim Fire" is a sequence of two tasks.
import type { RunnableDialect } from '../../../engine/driver.ts';
import type { FileFormat } from '../../../model/dialect.ts';
import { coreNodes } from '../../core/node-set.ts';
import { TOY_FILES } from './manifest.ts';

const format: FileFormat = {
  ...TOY_FILES,
  read({ text }, nextId) {
    const [id, rootId] = [nextId('Root', 0), nextId('Root', 1)];
    const children = text
      .split(' ')
      .slice(1)
      .map((name, at) => ({ id: nextId('Root', at + 2), type: 'task', name, args: [], children: [] }));
    const root = { id: rootId, type: 'sequence', args: [], children };
    return { trees: [{ id, name: 'Root', root, loose: [] }], spans: new Map() };
  },
  write: ([tree]) => ['toy', ...tree!.root!.children.map(({ name }) => name)].join(' '),
  portability: () => [],
  language: { highlight: () => [], suggest: () => undefined, wrapFragment: () => undefined },
};

export const toy: RunnableDialect = {
  ...coreNodes,
  id: 'toy',
  title: 'Toy',
  about: 'A dialect for tests.',
  formats: [format],
  codeExports: [],
  factsOf: (_, outline) => outline.map(() => ({ formulas: [] })),
  checks: [],
};
