// Code that is being typed is half-written most of the time, so a run that is playing does not take it yet.
import { withRunStubs } from '../../../debugger/simulated-run.ts';
import type { Project } from '../../../model/project.ts';
import type { TaskBehaviour } from '../../../model/task-behaviour.ts';
import { currentProject } from '../editor.ts';
import { projectStore } from '../project-store.ts';
import { pilotedForRun } from './autopilot.ts';

/** The earlier code that the run goes on with. */
export const heldCodeStore = projectStore<{ held: readonly TaskBehaviour[] }>(() => ({ held: [] }));

/** The project as a simulation is to run it. */
export function projectToRun(project = pilotedForRun(currentProject())): Project {
  return withRunStubs(project, heldCodeStore.getState().held);
}
