import { changeBeside } from '../../../debugger/changes.ts';
import type { Cursor } from '../../../debugger/cursor.ts';
import { Playhead } from '../../../debugger/playhead.ts';
import { SimulatedRun } from '../../../debugger/simulated-run.ts';
import { nextNodeStop, nextTickEnd, previousNodeStop, previousTickEnd } from '../../../debugger/stepping.ts';
import { type Stop, findStop } from '../../../debugger/stops.ts';
import type { Change } from '../../../simulation/change.ts';
import { sandboxPending } from '../../../simulation/sandbox/sandbox.ts';
import { DEFAULT_SETTINGS } from '../../../simulation/simulation.ts';
import { showBottomTab } from '../bottom-panel.ts';
import { currentDialect, currentProject } from '../editor.ts';
import { goToProblem } from '../navigation.ts';
import { notify, notifyError } from '../notices.ts';
import { blockersOf } from '../problems.ts';
import { openProject } from '../project-store.ts';
import { autopilotPending, pilotedForRun } from './autopilot.ts';
import { breakpointsStore } from './breakpoints.ts';
import { handOver } from './hand-over.ts';
import { projectToRun } from './held-code.ts';
import { watchedAgent } from './marks.ts';
import { forgetInput, forgetTaps, takeControls } from './player-input.ts';
import { withNamesAtCursor } from './renames.ts';
import { revealCursor } from './reveal.ts';
import {
  type RunSource,
  type RunState,
  canStopForAny,
  isTickless,
  publishRun,
  runStore,
} from './run-store.ts';

/** The source, with a recorded event ahead of its cursor. If the tree cannot run, says why instead; if it must wait for the sandbox or the autopilot, calls `retry` after. */
function sourceWithFuture(retry?: () => void): RunSource | undefined {
  let { source } = runStore.getState();
  if (source && !source.playhead.isAtEnd) return source;
  if (source?.kind === 'live') {
    source.game.request(retry ? 'tick' : 'flow', () => retry?.());
    return undefined;
  }
  if (source?.kind === 'recording') {
    notify('info', 'This is the end of the recording. Reset to simulate its tree.');
    publishRun({ playing: false });
    return undefined;
  }
  const whenLoaded = (loading: Promise<unknown>): undefined => {
    const [open, { revision }] = [openProject(), runStore.getState()];
    loading.then(
      () => open === openProject() && runStore.getState().revision === revision && retry?.(),
      notifyError,
    );
  };
  const fetching = autopilotPending();
  if (fetching) return whenLoaded(fetching);
  const latest = pilotedForRun(currentProject());
  const project = source?.run.projectOf(latest) ?? latest;
  const [blocker] = blockersOf(project);
  if (blocker) {
    notify('refusal', `The tree cannot run yet. ${blocker.message}`, {
      label: 'Show',
      run: () => goToProblem(blocker),
    });
    if (blocker.code !== 'empty-tree') showBottomTab('problems');
    publishRun({ playing: false });
    return undefined;
  }
  const loading = sandboxPending(project);
  if (loading) return whenLoaded(loading);
  if (!source) {
    const run = new SimulatedRun(project, currentDialect(), {
      ...DEFAULT_SETTINGS,
      seed: runStore.getState().seed,
    });
    source = { kind: 'simulation', run, playhead: new Playhead(run.recording) };
    runStore.setState({ source });
  }
  const { run, playhead } = source;
  run.extend(projectToRun(), takeControls(), handOver(source, projectToRun()));
  // An edit adds its halts to the tick before; they are not a step of their own.
  playhead.seek(playhead.recording.endOf(playhead.cursor.tick));
  return source;
}

/** Moves to the end of a tick, or to a breakpoint before it. Says whether playing may go on. */
export function advanceTick(retry?: () => void): boolean {
  const source = sourceWithFuture(retry);
  if (!source) return false;
  const { playhead } = source;
  const { breakpoints, rulesForAny } = breakpointsStore.getState();
  const end = nextTickEnd(playhead.recording, playhead.cursor);
  const stop = findStop(
    playhead.recording,
    playhead.cursor,
    end,
    source.kind === 'live' ? breakpoints.filter((one) => !source.game.waitsAt(one)) : breakpoints,
    currentProject(),
  );
  // Only the game knows whether the rule was broken before the recording began, and it holds if not.
  const isLeftToGame =
    end.tick === 1 &&
    !!stop?.rule &&
    rulesForAny.includes(stop.rule.name) &&
    canStopForAny(runStore.getState());
  if (stop && !isLeftToGame) stopAt(stop);
  else playhead.seek(end);
  return !stop || isLeftToGame;
}

export function stopAt(stop: Stop): void {
  runStore.getState().source!.playhead.seek(stop.cursor);
  publishRun({ playing: false, stop, stride: 'node' });
  if (stop.reason === 'fault') showBottomTab('log');
  revealCursor();
}

export function play(): void {
  if (runStore.getState().source?.kind === 'live' || sourceWithFuture(play))
    publishRun({ playing: true, stop: undefined, stride: 'tick' });
}

export function pause(): void {
  publishRun({ playing: false });
}

/** The only kind of step in a run without ticks. */
function stepChange(step: -1 | 1): void {
  const { recording, cursor } = runStore.getState().source!.playhead;
  const change = changeBeside(recording, cursor, step);
  if (change) stepTo(change, 'branch');
  else if (step < 0) seek(recording.start, 'tick');
  else notify('info', 'There is no later change in the recording.');
}

export function stepTick(): void {
  if (isTickless()) return stepChange(1);
  if (!advanceTick(stepTick)) return;
  publishRun({ playing: false, stop: undefined, stride: 'tick' });
  revealCursor();
}

/** The view goes to the node at the cursor, unless it is told to `stay`. */
export function seek(cursor: Cursor, stride: RunState['stride'], view?: 'stay'): void {
  runStore.getState().source?.playhead.seek(cursor);
  publishRun({ playing: false, stop: undefined, stride });
  if (!view) revealCursor();
}

/** Takes a step among nodes, in either direction, as far as the first breakpoint or error on its way. */
export function stepTo(target: Cursor, stride: 'node' | 'branch' = 'node'): void {
  const { recording, cursor } = runStore.getState().source!.playhead;
  const stop = findStop(recording, cursor, target, breakpointsStore.getState().breakpoints, currentProject());
  if (stop) stopAt(stop);
  else seek(target, stride);
}

export function stepNode(): void {
  const playhead = sourceWithFuture(stepNode)?.playhead;
  if (playhead) stepTo(nextNodeStop(playhead.recording, playhead.cursor, watchedAgent()?.member.id));
}

export function stepBack(): void {
  const { source, stride } = runStore.getState();
  if (!source) return;
  if (isTickless()) return stepChange(-1);
  const { recording, cursor } = source.playhead;
  if (stride !== 'tick') stepTo(previousNodeStop(recording, cursor, watchedAgent()?.member.id));
  else seek(previousTickEnd(recording, cursor), 'tick');
}

export function reset(): void {
  forgetInput();
  publishRun({ source: undefined, playing: false, stop: undefined, stride: 'tick' });
}

/** Changes the run from the cursor on. With no change, it only forgets the ticks after the cursor's. */
export function changeRun(change?: Change): void {
  const { source } = runStore.getState();
  if (source?.kind === 'simulation') {
    // Input that was waiting for the old end of the run goes with it.
    if (source.playhead.cursor.tick < source.playhead.recording.lastTick) forgetTaps();
    const made = change && withNamesAtCursor(change);
    source.playhead.reload(source.run.rewrite(source.playhead.cursor, made));
    publishRun();
  } else if (source?.kind === 'live' && change?.kind === 'write')
    source.game.set(change.key, change.value ?? null);
  else if (source?.kind === 'live' && change?.kind === 'event')
    source.game.send(change.event, change.value ?? null);
  else if (source && change) {
    const live = 'The game runs its own tasks. Reset to simulate its tree.';
    notify(
      'refusal',
      source.kind === 'live' ? live : 'A recording cannot be changed. Reset to simulate its tree.',
    );
  }
}
