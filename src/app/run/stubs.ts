import type { StatusLetter } from '../../engine/status.ts';
import { setBehaviour } from '../../model/edits/simulation.ts';
import type { Project } from '../../model/project.ts';
import { behavioursByTask } from '../../simulation/stubs.ts';
import { edit } from '../state/editor.ts';

export const STUB_RESULTS: readonly { letter: StatusLetter; label: string; icon: string }[] = [
  { letter: 'S', label: 'Success', icon: 'succeeded' },
  { letter: 'F', label: 'Failure', icon: 'failed' },
  { letter: 'R', label: 'Running', icon: 'running' },
];

export function stubResults(project: Project, task: string): string {
  return behavioursByTask(project.behaviours).get(task)?.results ?? 'S';
}

/** Makes every call of these tasks give one result, from the cursor on. */
export function setStubResult(tasks: readonly string[], results: StatusLetter): void {
  edit((project) =>
    tasks
      .filter((task) => stubResults(project, task) !== results)
      .reduce((changed, task) => setBehaviour(changed, { task, kind: 'pattern', results }), project),
  );
}
