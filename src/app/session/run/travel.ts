// Moving about in a recording, beyond single steps, and changing its past.
import { findChange } from '../../../debugger/lanes.ts';
import { type NodeAddress, eventsOfTick, indexInSetup } from '../../../debugger/scan.ts';
import { stepAround } from '../../../debugger/stepping.ts';
import { previousStop } from '../../../debugger/stops.ts';
import { visitsOf } from '../../../debugger/visit.ts';
import type { Outcome } from '../../../engine/status.ts';
import { currentProject } from '../editor.ts';
import { focusedItem } from '../navigation.ts';
import { notify } from '../notices.ts';
import { breakpointsStore } from './breakpoints.ts';
import { changeRun, seek, stepBack, stepNode, stepTo, stopAt } from './controls.ts';
import { addressOfKey, watchStore, watchedAgent } from './marks.ts';
import { publishRun, runStore } from './run-store.ts';

/** The selected node's use in the run that is being watched. */
export function focusedAddress(): NodeAddress | undefined {
  const item = focusedItem();
  return item && addressOfKey(watchStore.getState().watch, item.key);
}

export function stepPast(how: 'over' | 'out', step: -1 | 1): void {
  const playhead = runStore.getState().source?.playhead;
  const cursor =
    playhead && stepAround(playhead.recording, playhead.cursor, how, step, watchedAgent()?.member.id);
  if (cursor) return stepTo(cursor, 'branch');
  publishRun({ stride: 'node' });
  if (step > 0) stepNode();
  else stepBack();
}

export function continueBack(): void {
  const { recording, cursor } = runStore.getState().source!.playhead;
  const stop = previousStop(recording, cursor, breakpointsStore.getState().breakpoints, currentProject());
  if (stop) return stopAt(stop);
  seek(recording.start, 'tick');
  notify('info', 'There was no earlier breakpoint, so this is the start of the recording.');
}

export function goToEnd(): void {
  const { recording } = runStore.getState().source!.playhead;
  seek(recording.endOf(recording.lastTick), 'tick');
}

export function jumpToChange(step: -1 | 1): void {
  const { recording, cursor } = runStore.getState().source!.playhead;
  const change = findChange(recording, focusedAddress()!, cursor, step);
  if (change) seek(change, 'node', 'stay');
  else notify('info', `This node has no ${step < 0 ? 'earlier' : 'later'} change in the recording.`);
}

/** Makes the selected node give that result in the cursor's tick, and forgets what followed. A robot's gives it next. */
export function forceResult(status: Outcome): void {
  const source = runStore.getState().source!;
  if (source.kind === 'live' && source.game.can('force')) {
    const { setup } = source.playhead.recording.lastChunk.opening;
    return source.game.force(indexInSetup(setup, focusedAddress()!) ?? -1, status);
  }
  if (source.kind !== 'simulation') return changeRun({ kind: 'force', status });
  const { recording, cursor, frame } = source.playhead;
  const node = indexInSetup(frame.setup, focusedAddress()!);
  const visits = visitsOf(eventsOfTick(recording, recording.endOf(cursor.tick))).filter(
    (visit) => visit.node === node,
  );
  const visit = visits.findLast(({ entered }) => entered <= cursor.count) ?? visits[0];
  if (!visit)
    return notify(
      'refusal',
      'This node is not reached in this tick, so it has no result to force. Force the node that decides against it.',
    );
  source.playhead.reload(source.run.force(cursor, visit, status));
  publishRun({ stop: undefined });
}
