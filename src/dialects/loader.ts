import type { RunnableDialect } from '../engine/driver.ts';
import type { Project } from '../model/project.ts';
import { core } from './core/dialect.ts';

export type { RunnableDialect };

/** The one that new projects use. */
export const DEFAULT_DIALECT: RunnableDialect = core;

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
  return (loaded = [DEFAULT_DIALECT, ...(await Promise.all(OTHER_DIALECTS.map(({ load }) => load())))]);
}

/** How Tickwood itself begins a file of the default dialect. */
const DEFAULT_HEADER = new RegExp(`^\\{[^[{]*"dialect": "${DEFAULT_DIALECT.id}"`);

/** Resolves once `loadedDialects` can read these texts. */
export async function loadDialectsFor(texts: readonly string[]): Promise<void> {
  if (!texts.every((text) => DEFAULT_HEADER.test(text))) await loadDialects();
}

/** Readers refuse unknown dialects, so every open project has one. */
export function dialectOf(project: Project): RunnableDialect {
  const dialect = loaded.find(({ id }) => id === project.dialect);
  if (!dialect) throw new Error(`There is no dialect named "${project.dialect}".`);
  return dialect;
}
