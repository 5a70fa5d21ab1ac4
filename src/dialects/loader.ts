import type { RunnableDialect } from '../engine/driver.ts';
import type { FileFormat } from '../model/dialect.ts';
import type { Project } from '../model/project.ts';
import { signature } from './core/panda/signature.ts';
import { coreWithoutFormats } from './core/without-formats.ts';

export type { RunnableDialect };

let panda: FileFormat | undefined;

function loadedPanda(): FileFormat {
  if (!panda) throw new Error('The code for Panda scripts has not loaded.');
  return panda;
}

const deferredPanda: FileFormat = {
  ...signature,
  read: (...given) => loadedPanda().read(...given),
  write: (...given) => loadedPanda().write(...given),
  portability: (project) => loadedPanda().portability(project),
  get language() {
    return loadedPanda().language;
  },
};

/** The one that new projects use. Its scripts can be read and written once `loadDialects` has resolved. */
export const DEFAULT_DIALECT: RunnableDialect = { ...coreWithoutFormats, formats: [deferredPanda] };

/** Every other dialect. The page fetches them when a file needs one. */
export const OTHER_DIALECTS = [
  { id: 'btcpp', title: 'BehaviorTree.CPP', load: async () => (await import('./btcpp/dialect.ts')).btcpp },
  { id: 'beehave', title: 'beehave', load: async () => (await import('./beehave/dialect.ts')).beehave },
] as const satisfies readonly { id: string; title: string; load: () => Promise<RunnableDialect> }[];

let loaded: readonly RunnableDialect[] = [DEFAULT_DIALECT];

export function loadedDialects(): readonly RunnableDialect[] {
  return loaded;
}

export async function loadDialects(): Promise<readonly RunnableDialect[]> {
  const others = Promise.all(OTHER_DIALECTS.map(({ load }) => load()));
  const [scripts, dialects] = await Promise.all([import('./core/panda/format.ts'), others]);
  panda = scripts.panda;
  return (loaded = [DEFAULT_DIALECT, ...dialects]);
}

/** How Tickwood itself begins a file of the default dialect. */
const DEFAULT_HEADER = new RegExp(`^\\{[^[{]*"dialect": "${DEFAULT_DIALECT.id}"`);

/** A JSON file's `text` key, which holds a script. */
const SCRIPT_LINES = /"text"\s*:\s*\[/;

/** Resolves once `loadedDialects` can read these texts. */
export async function loadDialectsFor(texts: readonly string[]): Promise<void> {
  if (!texts.every((text) => DEFAULT_HEADER.test(text) && !SCRIPT_LINES.test(text))) await loadDialects();
}

/** Readers refuse unknown dialects, so every open project has one. */
export function dialectOf(project: Project): RunnableDialect {
  const dialect = loaded.find(({ id }) => id === project.dialect);
  if (!dialect) throw new Error(`There is no dialect named "${project.dialect}".`);
  return dialect;
}
