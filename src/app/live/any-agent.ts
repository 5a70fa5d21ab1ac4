// Breakpoints for any agent, and rules, as the attached game must watch for them.
import type { Breakpoint } from '../../debugger/breakpoints.ts';
import { findStop } from '../../debugger/stops.ts';
import { OUTSIDE } from '../../engine/events.ts';
import type { MessageToEditor } from '../../live/protocol.ts';
import { type AnyStopsMessage, type OwnProgram, wireAnyStops } from '../../live/stops.ts';
import { memoByIdentity } from '../../model/memo.ts';
import type { Rule } from '../../model/rule.ts';
import { attempt, currentProject } from '../session/editor.ts';
import { breakpointsStore } from '../session/run/breakpoints.ts';
import { stopAt } from '../session/run/controls.ts';
import { canStopForAny, runStore } from '../session/run/run-store.ts';
import { useLive } from './live-store.ts';
import { send } from './socket.ts';

type Hit = Extract<MessageToEditor, { type: 'hit' }>;

let lastId = 0;
/** A changed breakpoint is another, whose hits the game counts afresh. */
const idOf = memoByIdentity((_: Breakpoint | Rule) => ++lastId);
let ownPrograms: readonly OwnProgram[] = [];
let sent: AnyStopsMessage | undefined;
/** It is shown once the game has sent its tick and held. */
let pendingHit: Hit | undefined;

export const isHitPending = (): boolean => pendingHit !== undefined;

/** Also sends the stops afresh, since the game may have forgotten them. */
export function setOwnPrograms(programs: readonly OwnProgram[]): void {
  [ownPrograms, sent] = [programs, undefined];
  sendAnyStops();
}

export function sendAnyStops(): void {
  const { attachment } = useLive.getState();
  if (!attachment?.game || !canStopForAny(runStore.getState())) return;
  const { breakpoints, rulesForAny } = breakpointsStore.getState();
  const message = wireAnyStops(ownPrograms, currentProject(), breakpoints, rulesForAny, idOf);
  if (JSON.stringify(message) !== JSON.stringify(sent)) attempt(() => send((sent = message)));
}

export function expectHit(hit: Hit | undefined): void {
  pendingHit = hit;
}

/** What shows the hit that the game has held for, if there is one. */
export function takeHit(): (() => void) | undefined {
  const hit = pendingHit;
  pendingHit = undefined;
  return hit && (() => showHit(hit));
}

/** Pauses at the hit in the latest tick or, if the game could not send that tick, where the recording ends. */
function showHit({ id, node = OUTSIDE }: Hit): void {
  const recording = runStore.getState().source?.playhead.recording;
  const project = currentProject();
  const rule = project.rules.find((one) => idOf(one) === id);
  const breakpoint = breakpointsStore.getState().breakpoints.find((one) => idOf(one) === id);
  if (!recording) return;
  const end = recording.endOf(recording.lastTick);
  // The game has counted the hits, over all agents.
  const found = findStop(
    recording,
    { tick: end.tick, count: 0 },
    end,
    breakpoint ? [{ ...breakpoint, fromHit: undefined }] : [],
    rule && { ...project, rules: [rule] },
  );
  if (found) stopAt(found.breakpoint ? { ...found, breakpoint } : found);
  else stopAt({ cursor: end, reason: rule ? 'rule' : 'breakpoint', agent: 0, node, breakpoint, rule });
}
