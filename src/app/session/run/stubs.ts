// What tasks do in a run: the project's behaviours, but for the stubs that were switched during that run.
import type { Cursor } from '../../../debugger/cursor.ts';
import { withRunStubs } from '../../../debugger/simulated-run.ts';
import { dialectOf } from '../../../dialects/loader.ts';
import type { StatusLetter } from '../../../engine/status.ts';
import { removeOwnStub } from '../../../model/edits/own-stubs.ts';
import { setBehaviour } from '../../../model/edits/simulation.ts';
import { isSameData } from '../../../model/header.ts';
import { plural } from '../../../model/limits.ts';
import { memoByIdentity } from '../../../model/memo.ts';
import type { Id, Project } from '../../../model/project.ts';
import { withStubs } from '../../../model/scenario.ts';
import {
  type Subject,
  type TaskBehaviour,
  chosenBehaviour,
  isSameSubject,
  nameOfSubject,
  ownStubsOf,
} from '../../../model/task-behaviour.ts';
import { behaviourIn, switchedTo } from '../../../simulation/behaviours.ts';
import { hasTask, renamedTasks, withNewNames } from '../../../simulation/renaming/tasks.ts';
import { sandboxPending } from '../../../simulation/sandbox/sandbox.ts';
import { currentProject, edit } from '../editor.ts';
import { notify, notifyError } from '../notices.ts';
import { openProject } from '../project-store.ts';
import { piloted } from './autopilot.ts';
import { changeRun, reset } from './controls.ts';
import { heldCodeStore, projectToRun } from './held-code.ts';
import { isGivenBy } from './hand-over.ts';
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
  return atCursor(runStore.getState())(piloted(currentProject()));
}

/** Those of the run's own stubs that differ from what the project says of a task that it has. */
export function switchedStubs(stubs = runStubs()): Behaviours {
  const project = piloted(currentProject());
  const route = simulationOf(runStore.getState())?.route;
  return stubs.filter(
    (stub) =>
      !isGivenBy(route, stub) &&
      hasTask(project, stub.task, dialectOf(project)) &&
      !isSameData(stub, behaviourIn(project, stub.task, stub.node)),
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
export function stubResults(project: Project, { task, node }: Subject): string | undefined {
  const behaviour = behaviourIn(project, task, node);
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
    heldCodeStore.setState({
      held: [...held, before, ...ownStubsOf(currentProject().behaviours, before.task)],
    });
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
  const changed = behaviours.filter(
    (one) => !isSameData(one, behaviourIn(piloted(currentProject()), one.task, one.node)),
  );
  edit((project) => changed.reduce(setBehaviour, project), { gesture });
}

/** The run's own stubs, less those that would hide what the project now says of these subjects. */
export function runStubsAfterEdit(edited: readonly Subject[]): Behaviours {
  const isEdited = (one: Subject): boolean => edited.some((other) => isSameSubject(one, other));
  const kept = runStubs().filter((stub) => !isEdited(stub));
  const hidden = currentProject().behaviours.filter(
    (one) => isEdited(one) && chosenBehaviour(kept, one.task),
  );
  return [...kept, ...hidden];
}

function giveWayTo(edited: Subject): void {
  const stubs = runStubsAfterEdit([edited]);
  if (!isSameData(stubs, runStubs())) setRunStubs(stubs);
}

/** Changes what the task does in the project. That takes the place of any result that the run had switched it to. */
export function changeBehaviour(behaviour: TaskBehaviour, gesture?: string): void {
  keepBehaviours([behaviour], gesture);
  giveWayTo(behaviour);
}

/** Makes one use of a task do what the others do. */
export function dropOwnStub(task: string, node: Id): void {
  edit((project) => removeOwnStub(project, node));
  giveWayTo({ task, node });
}

/**
 * Makes the stubs that these uses have give one result. Uses with a stub of their own go on as they were.
 * During a run that belongs to the run, from the cursor on. Before one, it is an edit.
 */
export function setStubResult(uses: readonly Subject[], results: StatusLetter): void {
  const project = projectAtCursor();
  const switched = uses.map((use) => switchedTo(results, project, use));
  if (!runStore.getState().source) return keepBehaviours(switched);
  if (uses.every((use) => stubResults(project, use) === results)) return;
  const own = switched.flatMap(({ task, node }) => (node ? [] : ownStubsOf(project.behaviours, task)));
  const stubs = new Map([...own, ...switched].map((stub) => [nameOfSubject(stub), stub]));
  setRunStubs(withStubs(runStubs(), [...stubs.values()]));
}

/** Ends the run, and offers to keep the stubs that go with it. */
export function resetRun(): void {
  offerSwitchedStubs('in that run went back');
  reset();
}
