import type { StatusLetter } from '../../engine/status.ts';
import { setBehaviour } from '../../model/edits/simulation.ts';
import { memoByIdentity } from '../../model/memo.ts';
import type { Project } from '../../model/project.ts';
import type { TaskBehaviour } from '../../model/task-behaviour.ts';
import { behaviourIn } from '../../simulation/behaviours.ts';
import { currentProject, edit, useProject } from '../state/editor.ts';
import { adoptBehaviours } from './controls.ts';
import { type RunState, useRun } from './run-store.ts';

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

/** The project with the behaviours that its tasks had, while the cursor is in a simulation's past. */
const rewound = memoByIdentity(({ session }: RunState) =>
  memoByIdentity((project: Project): Project => {
    if (!session?.run || session.playhead.isAtEnd) return project;
    return { ...project, behaviours: session.run.behavioursAt(session.playhead.cursor) };
  }),
);

/** A fact about the tasks' behaviours at the cursor. */
export function useStubsAtCursor<Fact>(factOf: (project: Project) => Fact): Fact {
  const project = useProject();
  return useRun((run) => factOf(rewound(run)(project)));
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
  // The project may have had that result already, from a change that lies ahead of the cursor.
  const then = rewound(useRun.getState())(currentProject());
  if (tasks.some((task) => stubResults(then, task) !== results)) adoptBehaviours();
}
