import type { Cursor } from '../../../debugger/cursor.ts';
import { Playhead } from '../../../debugger/playhead.ts';
import { sameLogic } from '../../../debugger/same-logic.ts';
import { SimulatedRun } from '../../../debugger/simulated-run.ts';
import { nextNodeStop, nextTickEnd, previousNodeStop, previousTickEnd } from '../../../debugger/stepping.ts';
import { type Stop, findStop } from '../../../debugger/stops.ts';
import type { Change } from '../../../simulation/change.ts';
import { sandboxPending } from '../../../simulation/sandbox/sandbox.ts';
import { DEFAULT_SETTINGS } from '../../../simulation/simulation.ts';
import { currentDialect, currentProject, useEditor } from '../editor.ts';
import { goToProblem } from '../navigation.ts';
import { notify, notifyError } from '../notices.ts';
import { showBottomTab } from '../preferences.ts';
import { blockersOf } from '../problems.ts';
import { useBreakpoints } from './breakpoints.ts';
import { watchedAgent } from './marks.ts';
import { forgetInput, takeControls } from './player-input.ts';
import { revealCursor } from './reveal.ts';
import { forgetLaterFlips } from './rewound.ts';
import { type RunState, type Session, publishRun, useRun } from './run-store.ts';

/** The session, with a recorded event ahead of its cursor. If the tree cannot run, says why instead; if it must wait for the sandbox, calls `retry` after. */
function sessionWithFuture(retry?: () => void): Session | undefined {
  let { session } = useRun.getState();
  if (session && !session.playhead.isAtEnd) return session;
  if (session?.remote) {
    session.remote.request(retry ? 'tick' : 'flow', () => retry?.());
    return undefined;
  }
  if (session && !session.run) {
    notify('info', 'This is the end of the recording. Reset to simulate its tree.');
    publishRun({ playing: false });
    return undefined;
  }
  const project = currentProject();
  const [blocker] = blockersOf(project);
  if (blocker) {
    notify('refusal', `The tree cannot run yet. ${blocker.message}`, {
      label: 'Show',
      run: () => goToProblem(blocker),
    });
    showBottomTab('problems');
    publishRun({ playing: false });
    return undefined;
  }
  const loading = sandboxPending(project);
  if (loading) {
    const { revision } = useRun.getState();
    loading.then(() => useRun.getState().revision === revision && retry?.(), notifyError);
    return undefined;
  }
  if (!session) {
    const run = new SimulatedRun(project, currentDialect(), {
      ...DEFAULT_SETTINGS,
      seed: useRun.getState().seed,
    });
    session = { run, playhead: new Playhead(run.recording) };
    useRun.setState({ session });
  }
  const { run, playhead } = session;
  run!.extend(project, takeControls());
  // An edit adds its halts to the tick before; they are not a step of their own.
  playhead.seek(playhead.recording.endOf(playhead.cursor.tick));
  return session;
}

/** Moves to the end of a tick, or to a breakpoint before it. Says whether playing may go on. */
export function advanceTick(retry?: () => void): boolean {
  const playhead = sessionWithFuture(retry)?.playhead;
  if (!playhead) return false;
  const end = nextTickEnd(playhead.recording, playhead.cursor);
  const stop = findStop(playhead.recording, playhead.cursor, end, useBreakpoints.getState().breakpoints);
  if (stop) stopAt(stop);
  else playhead.seek(end);
  return !stop;
}

export function stopAt({ cursor, reason, agent }: Stop): void {
  const { playhead } = useRun.getState().session!;
  playhead.seek(cursor);
  publishRun({ playing: false, stop: reason, stride: 'node', agent: playhead.frame.stage.cast[agent]?.id });
  if (reason === 'fault') showBottomTab('log');
  revealCursor();
}

export function play(): void {
  if (useRun.getState().session?.remote || sessionWithFuture(play))
    publishRun({ playing: true, stop: undefined, stride: 'tick' });
}

export function pause(): void {
  publishRun({ playing: false });
}

export function stepTick(): void {
  if (!advanceTick(stepTick)) return;
  publishRun({ playing: false, stop: undefined, stride: 'tick' });
  revealCursor();
}

/** The view goes to the node at the cursor, unless it is told to `stay`. */
export function seek(cursor: Cursor, stride: RunState['stride'], view?: 'stay'): void {
  useRun.getState().session?.playhead.seek(cursor);
  publishRun({ playing: false, stop: undefined, stride });
  if (!view) revealCursor();
}

export function stepNode(): void {
  const playhead = sessionWithFuture(stepNode)?.playhead;
  if (playhead) seek(nextNodeStop(playhead.recording, playhead.cursor, watchedAgent()?.member.id), 'node');
}

export function stepBack(): void {
  const { session, stride } = useRun.getState();
  if (!session) return;
  const { recording, cursor } = session.playhead;
  seek(
    (stride === 'node' ? previousNodeStop : previousTickEnd)(recording, cursor, watchedAgent()?.member.id),
    stride,
  );
}

export function reset(): void {
  forgetInput();
  publishRun({ session: undefined, playing: false, stop: undefined, stride: 'tick' });
}

/** Changes the run from the cursor on. With no change, it only forgets the ticks after the cursor's. */
export function changeRun(change?: Change): void {
  const { session } = useRun.getState();
  if (!session) return;
  if (session.remote && change?.kind === 'write') return session.remote.set(change.key, change.value ?? null);
  if (!session.run)
    return change && notify('refusal', 'A recording cannot be changed. Reset to simulate its tree.');
  if (change && change.kind !== 'behaviours') forgetLaterFlips();
  session.playhead.reload(session.run.rewrite(session.playhead.cursor, change));
  publishRun();
}

/** Gives the run the project's behaviours, from the cursor on. */
export function adoptBehaviours(): void {
  const project = currentProject();
  const loading = sandboxPending(project);
  if (loading) loading.then(adoptBehaviours, notifyError);
  else changeRun({ kind: 'behaviours', behaviours: project.behaviours });
}

useEditor.subscribe((state, before) => {
  const [project, previous] = [state.document.project, before.document.project];
  const playhead = useRun.getState().session?.playhead;
  if (!playhead || project === previous) return;
  if (state.opening !== before.opening || (playhead.cursor.tick === 0 && !useRun.getState().session?.remote))
    reset();
  else if (!useRun.getState().session?.run) return;
  else if (project.behaviours !== previous.behaviours) adoptBehaviours();
  else if (!playhead.isAtEnd && !sameLogic(previous, project, currentDialect())) changeRun();
});
