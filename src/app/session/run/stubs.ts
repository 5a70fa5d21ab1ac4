// What tasks do in a run: the project's behaviours, but for the stubs that were switched during that run.
import type { Cursor } from '../../../debugger/cursor.ts';
import { withRunStubs } from '../../../debugger/simulated-run.ts';
import { dialectOf } from '../../../dialects/loader.ts';
import type { StatusLetter } from '../../../engine/status.ts';
import { setBehaviour } from '../../../model/edits/simulation.ts';
import { isSameData } from '../../../model/header.ts';
import { plural } from '../../../model/limits.ts';
import { memoByIdentity } from '../../../model/memo.ts';
import type { Project } from '../../../model/project.ts';
import { withStubs } from '../../../model/scenario.ts';
import type { TaskBehaviour } from '../../../model/task-behaviour.ts';
import { behaviourIn } from '../../../simulation/behaviours.ts';
import { hasTask, renamedTasks, withNewNames } from '../../../simulation/renaming/tasks.ts';
import { sandboxPending } from '../../../simulation/sandbox/sandbox.ts';
import { currentProject, edit } from '../editor.ts';
import { notify, notifyError } from '../notices.ts';
import { openProject } from '../project-store.ts';
import { changeRun, reset } from './controls.ts';
import { heldCodeStore, projectToRun } from './held-code.ts';
import { type RunState, runStore, simulationOf } from './run-store.ts';

export const STUB_RESULTS: readonly { letter: StatusLetter; label: string; icon: string }[] = [
  { letter: 'S', label: 'Success', icon: 'succeeded' },
  { letter: 'F', label: 'Failure', icon: 'failed' },
  { letter: 'R', label: 'Running', icon: 'running' },
];

type Behaviours = readonly TaskBehaviour[];

const NO_STUBS: Behaviours = [];

function stubsAt(state: RunState, project: Project, cursor?: Cursor): Behaviours {
  const source = simulationOf(state);
  if (!source) return NO_STUBS;
  const { run, playhead } = source;
  const at = cursor ?? playhead.cursor;
  const stubs = run.stubsAt(at);
  if (stubs.length === 0) return stubs;
  return run.withLatestNames(stubs, run.recording.chunkAt(at.tick).opening.setup.project, project);
}

const stubsAtCursor = memoByIdentity((state: RunState) =>
  memoByIdentity((project: Project): Behaviours => stubsAt(state, project)),
);

/** The run's own stubs at the cursor, under the names that their tasks have now. */
export function runStubs(): Behaviours {
  return stubsAtCursor(runStore.getState())(currentProject());
}

/** What the tasks did at the cursor, under their names both then and now. Undefined if the run does not know. */
export function behavioursInRun({ source }: RunState, project: Project): Behaviours | undefined {
  if (!source) return undefined;
  const { playhead } = source;
  const then = (source.kind === 'simulation' ? source.run : playhead.recording).behavioursAt(playhead.cursor);
  if (!then) return undefined;
  const { setup } = playhead.frame;
  const renamed =
    source.kind === 'simulation'
      ? source.run.withLatestNames(then, setup.project, project)
      : withNewNames(then, renamedTasks(setup.project, project, setup.dialect));
  return renamed === then ? then : withStubs(then, renamed);
}

const atCursor = memoByIdentity((state: RunState) =>
  memoByIdentity((project: Project): Project => {
    const behaviours = simulationOf(state)?.playhead.isAtEnd ? undefined : behavioursInRun(state, project);
    return behaviours ? { ...project, behaviours } : withRunStubs(project, stubsAtCursor(state)(project));
  }),
);

/** The project with the behaviours that its tasks have at the cursor. */
export function projectAtCursor(): Project {
  return atCursor(runStore.getState())(currentProject());
}

/** Those of the run's own stubs that differ from what the project says of a task that it has. */
export function switchedStubs(stubs = runStubs()): Behaviours {
  const project = currentProject();
  const given = simulationOf(runStore.getState())?.route?.stubs ?? NO_STUBS;
  return stubs.filter(
    (stub) =>
      !given.some((one) => isSameData(one, stub)) &&
      hasTask(project, stub.task, dialectOf(project)) &&
      !isSameData(stub, behaviourIn(project, stub.task)),
  );
}

/** Offers to save the run's last stubs in the project. `fate` says what becomes of them otherwise. */
export function offerSwitchedStubs(fate: string): void {
  const state = runStore.getState();
  const recording = state.source?.playhead.recording;
  const stubs = switchedStubs(stubsAt(state, currentProject(), recording?.endOf(recording.lastTick)));
  const action = { label: 'Keep in project', run: () => keepBehaviours(stubs) };
  if (stubs.length > 0) notify('info', `${plural(stubs.length, 'stub')} switched ${fate}.`, action, 'stubs');
}

/** The task's pattern of results, if that is what it has. */
export function stubResults(project: Project, task: string): string | undefined {
  const behaviour = behaviourIn(project, task);
  return behaviour.kind === 'pattern' ? behaviour.results : undefined;
}

/** Gives the run the project's behaviours and these stubs of its own, from the cursor on. */
export function setRunStubs(stubs: Behaviours): void {
  const [open, project] = [openProject(), projectToRun()];
  const source = simulationOf(runStore.getState());
  if (!source) return changeRun({ kind: 'behaviours', behaviours: stubs });
  const loading = sandboxPending(withRunStubs(project, stubs));
  if (loading) loading.then(() => open === openProject() && setRunStubs(stubs), notifyError);
  else changeRun(source.run.behavioursChange(source.playhead.cursor, project, stubs));
}

/** Edits a task's code. A simulation that is playing keeps the earlier code until `releaseCode`. */
export function typeCode(before: TaskBehaviour, code: string, gesture: string): void {
  const state = runStore.getState();
  const { held } = heldCodeStore.getState();
  if (state.playing && simulationOf(state) && !held.some(({ task }) => task === before.task))
    heldCodeStore.setState({ held: [...held, before] });
  changeBehaviour({ task: before.task, kind: 'code', code }, gesture);
}

/** Gives the run the code that was typed while it played. */
export function releaseCode(): void {
  if (heldCodeStore.getState().held.length === 0) return;
  heldCodeStore.setState({ held: [] });
  if (simulationOf(runStore.getState())) setRunStubs(runStubs());
}

/** Makes the behaviours the project's. */
export function keepBehaviours(behaviours: Behaviours, gesture?: string): void {
  const changed = behaviours.filter((one) => !isSameData(one, behaviourIn(currentProject(), one.task)));
  edit((project) => changed.reduce(setBehaviour, project), { gesture });
}

/** Changes what the task does in the project. That takes the place of any result that the run had switched it to. */
export function changeBehaviour(behaviour: TaskBehaviour, gesture?: string): void {
  keepBehaviours([behaviour], gesture);
  const own = runStubs();
  const others = own.filter(({ task }) => task !== behaviour.task);
  if (others.length < own.length) setRunStubs(others);
}

/** Makes every call of these tasks give one result. During a run that belongs to the run, from the cursor on. Before one, it is an edit. */
export function setStubResult(tasks: readonly string[], results: StatusLetter): void {
  const stubs = tasks.map((task): TaskBehaviour => ({ task, kind: 'pattern', results }));
  if (!runStore.getState().source) keepBehaviours(stubs);
  else if (tasks.some((task) => stubResults(projectAtCursor(), task) !== results))
    setRunStubs(withStubs(runStubs(), stubs));
}

/** Ends the run, and offers to keep the stubs that go with it. */
export function resetRun(): void {
  offerSwitchedStubs('in that run went back');
  reset();
}
