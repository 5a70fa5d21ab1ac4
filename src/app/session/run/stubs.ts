// What tasks do in a run: the project's behaviours, but for the stubs that were switched during that run.
import { withRunStubs } from '../../../debugger/simulated-run.ts';
import type { StatusLetter } from '../../../engine/status.ts';
import { setBehaviour } from '../../../model/edits/simulation.ts';
import { isSameData } from '../../../model/header.ts';
import { plural } from '../../../model/limits.ts';
import { memoByIdentity } from '../../../model/memo.ts';
import type { Project } from '../../../model/project.ts';
import { withStubs } from '../../../model/scenario.ts';
import type { TaskBehaviour } from '../../../model/task-behaviour.ts';
import { behaviourIn } from '../../../simulation/behaviours.ts';
import { sandboxPending } from '../../../simulation/sandbox/sandbox.ts';
import { currentProject, edit } from '../editor.ts';
import { notify, notifyError } from '../notices.ts';
import { openProject } from '../project-store.ts';
import { changeRun, reset } from './controls.ts';
import { type RunState, runStore, simulationOf } from './run-store.ts';

export const STUB_RESULTS: readonly { letter: StatusLetter; label: string; icon: string }[] = [
  { letter: 'S', label: 'Success', icon: 'succeeded' },
  { letter: 'F', label: 'Failure', icon: 'failed' },
  { letter: 'R', label: 'Running', icon: 'running' },
];

type Behaviours = readonly TaskBehaviour[];

const NO_STUBS: Behaviours = [];

/** The run's own stubs at the cursor. */
export const runStubsOf = memoByIdentity((state: RunState): Behaviours => {
  const source = simulationOf(state);
  return source ? source.run.stubsAt(source.playhead.cursor) : NO_STUBS;
});

const atCursor = memoByIdentity((state: RunState) =>
  memoByIdentity((project: Project): Project => {
    const source = simulationOf(state);
    return source && !source.playhead.isAtEnd
      ? { ...project, behaviours: source.run.behavioursAt(source.playhead.cursor) }
      : withRunStubs(project, runStubsOf(state));
  }),
);

/** The project with the behaviours that its tasks have at the cursor. */
export function projectAtCursor(): Project {
  return atCursor(runStore.getState())(currentProject());
}

/** The run's own stubs that differ from what the project says. */
export function switchedStubs(): Behaviours {
  const project = currentProject();
  return runStubsOf(runStore.getState()).filter((stub) => !isSameData(stub, behaviourIn(project, stub.task)));
}

/** The task's pattern of results, if that is what it has. */
export function stubResults(project: Project, task: string): string | undefined {
  const behaviour = behaviourIn(project, task);
  return behaviour.kind === 'pattern' ? behaviour.results : undefined;
}

/** Gives the run the project's behaviours and these stubs of its own, from the cursor on. */
export function setRunStubs(stubs: Behaviours): void {
  const [open, project] = [openProject(), withRunStubs(currentProject(), stubs)];
  const loading = sandboxPending(project);
  if (loading) loading.then(() => open === openProject() && setRunStubs(stubs), notifyError);
  else changeRun({ kind: 'behaviours', behaviours: project.behaviours, stubs });
}

/** Makes the behaviours the project's. */
export function keepBehaviours(behaviours: Behaviours, gesture?: string): void {
  const changed = behaviours.filter((one) => !isSameData(one, behaviourIn(currentProject(), one.task)));
  edit((project) => changed.reduce(setBehaviour, project), { gesture });
}

/** Changes what the task does in the project. That takes the place of any result that the run had switched it to. */
export function changeBehaviour(behaviour: TaskBehaviour, gesture?: string): void {
  keepBehaviours([behaviour], gesture);
  const own = runStubsOf(runStore.getState());
  const others = own.filter(({ task }) => task !== behaviour.task);
  if (others.length < own.length) setRunStubs(others);
}

/** Makes every call of these tasks give one result. During a run that belongs to the run, from the cursor on. Before one, it is an edit. */
export function setStubResult(tasks: readonly string[], results: StatusLetter): void {
  const stubs = tasks.map((task): TaskBehaviour => ({ task, kind: 'pattern', results }));
  if (!runStore.getState().source) keepBehaviours(stubs);
  else if (tasks.some((task) => stubResults(projectAtCursor(), task) !== results))
    setRunStubs(withStubs(runStubsOf(runStore.getState()), stubs));
}

/** Ends the run, and offers to keep the stubs that go with it. */
export function resetRun(): void {
  const stubs = switchedStubs();
  reset();
  if (stubs.length === 0) return;
  const action = { label: 'Keep in project', run: () => keepBehaviours(stubs) };
  notify('info', `${plural(stubs.length, 'stub')} switched in that run went back.`, action);
}
