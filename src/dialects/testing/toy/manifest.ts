import type { RunnableDialect } from '../../../engine/driver.ts';
import type { FileKind, Manifest } from '../../../model/manifest.ts';

export const TOY_FILES: FileKind = {
  id: 'toy',
  title: 'Toy list',
  extensions: ['.toy'],
  claim: ({ text }) => (text.startsWith('toy ') ? 'sure' : 'no'),
};

export const toyManifest: Manifest<RunnableDialect> = {
  id: 'toy',
  title: 'Toy',
  formats: [TOY_FILES],
  load: async () => (await import('./dialect.ts')).toy,
};
