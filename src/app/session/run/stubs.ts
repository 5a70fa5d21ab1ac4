import type { StatusLetter } from '../../../engine/status.ts';
import { setBehaviour } from '../../../model/edits/simulation.ts';
import type { TaskBehaviour } from '../../../model/task-behaviour.ts';
import { edit } from '../editor.ts';
import { adoptBehaviours } from './controls.ts';
import { forgetLaterFlips, projectAtCursor, stubResults } from './rewound.ts';

export const STUB_RESULTS: readonly { letter: StatusLetter; label: string; icon: string }[] = [
  { letter: 'S', label: 'Success', icon: 'succeeded' },
  { letter: 'F', label: 'Failure', icon: 'failed' },
  { letter: 'R', label: 'Running', icon: 'running' },
];

export function changeBehaviour(behaviour: TaskBehaviour, gesture?: string): void {
  forgetLaterFlips();
  edit((project) => setBehaviour(project, behaviour), { gesture });
}

/** Makes every call of these tasks give one result, from the cursor on. */
export function setStubResult(tasks: readonly string[], results: StatusLetter): void {
  forgetLaterFlips();
  edit((project) =>
    tasks
      .filter((task) => stubResults(project, task) !== results)
      .reduce((changed, task) => setBehaviour(changed, { task, kind: 'pattern', results }), project),
  );
  // The project may have had that result already, in place of another behaviour, from a change that lies ahead of the cursor.
  const then = projectAtCursor();
  if (tasks.some((task) => stubResults(then, task) !== results)) adoptBehaviours();
}
