import { finish } from '../../debugger/scenarios/replay.ts';
import { dialectOf } from '../../dialects/testing/all.ts';
import type { Project } from '../../model/project.ts';
import { Exploration } from '../exploration.ts';

/** The effort is counted in levels, so that the result does not depend on the machine's speed. */
export function exploredFor(project: Project, levels: number): Exploration {
  const exploration = new Exploration(project, dialectOf(project));
  for (const explorer of exploration.explorers)
    while (explorer.level < levels && !explorer.isSettled) finish(explorer.round(Infinity));
  return exploration;
}
