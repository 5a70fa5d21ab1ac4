import type { RunnableDialect } from '../../engine/driver.ts';
import type { Manifest } from '../../model/manifest.ts';
import { core } from './dialect.ts';
import { PANDA_FILES } from './format/file-kind.ts';

/** New projects use this dialect, so unlike the others it comes with the page. */
export const coreManifest: Manifest<RunnableDialect> = {
  id: 'core',
  title: 'Core',
  formats: [PANDA_FILES],
  load: () => Promise.resolve(core),
};
