import type { RunnableDialect } from '../engine/driver.ts';
import { recognise } from '../files/recognise.ts';
import type { Project } from '../model/project.ts';
import type { TextFile } from '../model/text-file.ts';
import { core } from './core/dialect.ts';
import { MANIFESTS } from './index.ts';

export type { RunnableDialect };

/** The one that new projects use. It is always loaded. */
export const DEFAULT_DIALECT: RunnableDialect = core;

const loaded = new Map([[core.id, DEFAULT_DIALECT]]);

/** In the order of their manifests. */
export function loadedDialects(): readonly RunnableDialect[] {
  return MANIFESTS.flatMap(({ id }) => loaded.get(id) ?? []);
}

/** Fetches the dialects with these ids, or every one. Resolves to all that are loaded by then. */
export async function loadDialects(
  ids?: readonly (string | undefined)[],
): Promise<readonly RunnableDialect[]> {
  const wanted = MANIFESTS.filter(({ id }) => !loaded.has(id) && (ids?.includes(id) ?? true));
  await Promise.all(wanted.map(async ({ id, load }) => loaded.set(id, await load())));
  return loadedDialects();
}

/** The ids of the dialects that a file needs. A value in a JSON project may add one that it does not need. */
function dialectsNamedBy(file: TextFile): (string | undefined)[] {
  const found = recognise(file, MANIFESTS);
  if (found?.format) return [found.dialect.id];
  return found ? Array.from(file.text.matchAll(/"dialect"\s*:\s*"([^"]*)/g), ([, id]) => id) : [undefined];
}

/** Fetches what these files need. If one fits no dialect it fetches all, since the refusal lists them. */
export function loadDialectsFor(files: readonly TextFile[]): Promise<readonly RunnableDialect[]> {
  const ids = files.flatMap(dialectsNamedBy);
  return loadDialects(ids.every((id) => MANIFESTS.some((known) => known.id === id)) ? ids : undefined);
}

/** Readers refuse unknown dialects, so every open project has one. */
export function dialectOf(project: Project): RunnableDialect {
  const dialect = loaded.get(project.dialect);
  if (!dialect) throw new Error(`There is no dialect named "${project.dialect}".`);
  return dialect;
}
