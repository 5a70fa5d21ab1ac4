import { createStore } from 'zustand/vanilla';
import type { Project } from '../../../model/project.ts';
import { loadAutopilot, loadedAutopilot } from '../../../simulation/autopilot/load.ts';
import { openProject, projectStore } from '../project-store.ts';

/** It starts on for a file that says nothing of what its tasks do. */
export const autopilotStore = projectStore((_, { saving }) => {
  const { origin, opened } = saving.getState();
  return { isOn: !!origin.files?.length && opened.project.behaviours.length === 0 && !opened.project.world };
});

/** Tells views when the autopilot's code has arrived. */
export const autopilotLoadStore = createStore(() => ({ isLoaded: false }));

/** Undefined unless the autopilot is on and its code is still to come. */
export function autopilotPending(): Promise<void> | undefined {
  if (loadedAutopilot() || !autopilotStore.getState().isOn) return undefined;
  return loadAutopilot().then(() => autopilotLoadStore.setState({ isLoaded: true }));
}

const activeAutopilot = (open = openProject()): ReturnType<typeof loadedAutopilot> =>
  autopilotStore.of(open).getState().isOn ? loadedAutopilot() : undefined;

/** The project with the entry and the behaviours that the autopilot supplies, while that is on. */
export function piloted(project: Project): Project {
  return activeAutopilot()?.withPilotedTasks(project) ?? project;
}

/** With the keys too. Only a run needs those, so that an edit does not wait for them. */
export function pilotedForRun(project: Project, open = openProject()): Project {
  return activeAutopilot(open)?.withAutopilot(project) ?? project;
}
