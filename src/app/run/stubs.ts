import type { StatusLetter } from '../../engine/status.ts';
import { setBehaviour } from '../../model/edits/simulation.ts';
import type { Project } from '../../model/project.ts';
import type { TaskBehaviour } from '../../model/task-behaviour.ts';
import { behaviourIn } from '../../simulation/behaviours.ts';
import { edit } from '../state/editor.ts';

export const STUB_RESULTS: readonly { letter: StatusLetter; label: string; icon: string }[] = [
  { letter: 'S', label: 'Success', icon: 'succeeded' },
  { letter: 'F', label: 'Failure', icon: 'failed' },
  { letter: 'R', label: 'Running', icon: 'running' },
];

/** The task's pattern of results, if that is what it has. */
export function stubResults(project: Project, task: string): string | undefined {
  const behaviour = behaviourIn(project, task);
  return behaviour.kind === 'pattern' ? behaviour.results : undefined;
}

export function changeBehaviour(behaviour: TaskBehaviour, gesture?: string): void {
  edit((project) => setBehaviour(project, behaviour), { gesture });
}

/** Makes every call of these tasks give one result, from the cursor on. */
export function setStubResult(tasks: readonly string[], results: StatusLetter): void {
  edit((project) =>
    tasks
      .filter((task) => stubResults(project, task) !== results)
      .reduce((changed, task) => setBehaviour(changed, { task, kind: 'pattern', results }), project),
  );
}
