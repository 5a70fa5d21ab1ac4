// A stub's result belongs to the project, but a flip of it is also a change at one moment of a run.
import { setBehaviour } from '../../../model/edits/simulation.ts';
import { memoByIdentity } from '../../../model/memo.ts';
import type { Project } from '../../../model/project.ts';
import { behaviourIn } from '../../../simulation/behaviours.ts';
import { currentProject, edit, useProject } from '../editor.ts';
import { type RunState, useRun } from './run-store.ts';

/** The project with the behaviours that its tasks had, while the cursor is in a simulation's past. */
const rewound = memoByIdentity(({ session }: RunState) =>
  memoByIdentity((project: Project): Project => {
    if (!session?.run || session.playhead.isAtEnd) return project;
    return { ...project, behaviours: session.run.behavioursAt(session.playhead.cursor) };
  }),
);

export function projectAtCursor(): Project {
  return rewound(useRun.getState())(currentProject());
}

/** A fact about the tasks' behaviours at the cursor. */
export function useStubsAtCursor<Fact>(factOf: (project: Project) => Fact): Fact {
  const project = useProject();
  return useRun((run) => factOf(rewound(run)(project)));
}

/** The task's pattern of results, if that is what it has. */
export function stubResults(project: Project, task: string): string | undefined {
  const behaviour = behaviourIn(project, task);
  return behaviour.kind === 'pattern' ? behaviour.results : undefined;
}

/**
 * Takes back, as a step that can be undone, the flips that lie ahead of the cursor, whose future is about to be
 * forgotten. Code and other behaviours are work, and stay.
 */
export function forgetLaterFlips(): void {
  const then = projectAtCursor();
  edit((project) =>
    project.behaviours.reduce((changed, { task }) => {
      const [results, later] = [stubResults(then, task), stubResults(project, task)];
      const isFlip = results?.length === 1 && later?.length === 1 && results !== later;
      return isFlip ? setBehaviour(changed, { task, kind: 'pattern', results }) : changed;
    }, project),
  );
}
