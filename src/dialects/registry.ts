import type { RunnableDialect } from '../engine/driver.ts';
import type { Project } from '../model/project.ts';
import { beehave } from './beehave/dialect.ts';
import { btcpp } from './btcpp/dialect.ts';
import { core } from './core/dialect.ts';

export type { RunnableDialect };

/** Every dialect. The first is the one that new projects use. */
export const DIALECTS: readonly [RunnableDialect, ...RunnableDialect[]] = [core, btcpp, beehave];

/** Readers refuse unknown dialects, so every open project has one. */
export function dialectOf(project: Project): RunnableDialect {
  const dialect = DIALECTS.find(({ id }) => id === project.dialect);
  if (!dialect) throw new Error(`There is no dialect named "${project.dialect}".`);
  return dialect;
}
