// The run controls, as they act on an attached game.
import { type Breakpoint, holds } from '../../debugger/breakpoints.ts';
import { type Cursor, isBefore } from '../../debugger/cursor.ts';
import { Status } from '../../engine/status.ts';
import { type Ability, LINK_LIMITS, isAble } from '../../live/link.ts';
import { wireStops } from '../../live/stops.ts';
import { Refusal } from '../../model/problem.ts';
import type { Json } from '../../model/project.ts';
import { notify } from '../session/notices.ts';
import { breakpointsStore } from '../session/run/breakpoints.ts';
import { advanceTick, play, stopAt } from '../session/run/controls.ts';
import { type Game, runStore } from '../session/run/run-store.ts';
import { isHitPending } from './any-agent.ts';
import { instanceAt, updateAttachment, useLive } from './live-store.ts';
import { send } from './socket.ts';

let afterStep: (() => void) | undefined;
/** Where a robot last waited, and whether the playing began before that. */
let wait: { readonly cursor: Cursor; isAhead?: boolean } | undefined;

const isPresent = (): boolean => useLive.getState().attachment?.agent !== undefined;
const can = (ability: Ability): boolean => isAble(useLive.getState().attachment ?? {}, ability);
const isHeld = (): boolean => !!useLive.getState().attachment?.isHeld;

function whyAbsent(): string {
  return useLive.getState().attachment?.game === undefined
    ? 'The game is not connected.'
    : 'This agent has gone. Choose one in the Live tab.';
}

/** The recording has the watched agent's hits alone, so it cannot tell which one is due. */
const isCountedByGame = ({ anyAgent, fromHit = 1 }: Breakpoint): boolean =>
  !!anyAgent && fromHit > 1 && can('any');

/** The game's index for a node of the run. */
function gameIndexOf(node: number): number {
  return useLive.getState().attachment?.numbering?.toSource(node) ?? node;
}

export function sendStops(): void {
  const source = runStore.getState().source;
  if (source?.kind !== 'live' || !can('stop')) return;
  const breakpoints = breakpointsStore.getState().breakpoints.filter((one) => !isCountedByGame(one));
  const stops = wireStops(source.playhead.recording, breakpoints);
  send({
    type: 'stops',
    stops: stops.map((stop) => (stop.node === undefined ? stop : { ...stop, node: gameIndexOf(stop.node) })),
  });
}

export function holdGame(): void {
  if (useLive.getState().attachment?.game === undefined || isHeld() || !can('hold')) return;
  updateAttachment({ isHeld: true });
  send({ type: 'hold' });
}

function waitsBefore({ node, on = 'tick', message, disabled }: Breakpoint): boolean {
  return (
    can('stop') &&
    !can('ticks') &&
    node !== undefined &&
    (on === 'tick' || on === 'start') &&
    message === undefined &&
    !disabled
  );
}

/** Shows where a robot waits. The node's entry is not in the recording yet, so no stop can be found there. */
function stopBefore(node: number): void {
  const playhead = runStore.getState().source?.playhead;
  if (!playhead) return;
  const { recording } = playhead;
  const cursor = recording.endOf(recording.lastTick);
  playhead.seek(cursor);
  wait = { cursor };
  const instance = instanceAt(node);
  const keys = playhead.frame.keysOf(0, instance?.scope);
  const breakpoint = breakpointsStore
    .getState()
    .breakpoints.find(
      (one) =>
        GAME.waitsAt(one) &&
        one.node === instance?.node.id &&
        (one.condition === undefined || holds(one.condition, keys)),
    );
  if (breakpoint) stopAt({ cursor, reason: 'breakpoint', agent: 0, node, breakpoint });
  else GAME.request('flow', () => {});
}

/** Playing the past again ends where the robot waits, and does not set it moving. */
export function onPlay(from: Cursor): void {
  if (wait) wait.isAhead = isBefore(from, wait.cursor);
}

/** `instead` takes the place of what a step was to do next. */
export function onHeld(node: number | undefined, instead?: () => void): void {
  const isUnasked = !isHeld();
  updateAttachment({ isHeld: true, heldAt: node });
  if (node !== undefined) stopBefore(node);
  // A hidden tab plays no frames, and only playing finds the stop, or releases the game if there is none.
  else if (isUnasked && runStore.getState().playing) while (advanceTick());
  const carryOn = instead ?? afterStep;
  afterStep = undefined;
  carryOn?.();
}

function checkSendable(name: string, value: Json): void {
  const { source, playing } = runStore.getState();
  const { cursor, recording } = source!.playhead;
  if (!isPresent()) throw new Refusal(whyAbsent());
  if (!playing && cursor.tick < recording.lastTick)
    throw new Refusal('A live game’s past is view-only. Go to the latest tick to change it.');
  if (JSON.stringify(value).length > LINK_LIMITS.valueLength || name.length > LINK_LIMITS.nameLength)
    throw new Refusal('That is too long to send to the game.');
}

export const GAME: Game = {
  can,
  tasks: () => useLive.getState().attachment?.tasks,
  isRunning: () => isPresent() && !isHeld(),
  request(amount, retry) {
    if (amount === 'tick' && !isPresent()) return notify('info', whyAbsent());
    if (amount === 'tick' && !can('step')) return;
    if (amount === 'tick') {
      afterStep = retry;
      updateAttachment({ isHeld: true });
      send({ type: 'step' });
    } else if (isHeld() && !isHitPending()) {
      const { heldAt } = useLive.getState().attachment!;
      if (heldAt !== undefined && wait?.isAhead) return stopBefore(heldAt);
      updateAttachment({ isHeld: false });
      send({ type: 'resume' });
    }
  },
  set(key, value) {
    checkSendable(key, value);
    send({ type: 'set', key, value });
    // A recording has no place for the write until its first tick, so it starts afresh with the new value.
    if (runStore.getState().source!.playhead.recording.lastTick === 0)
      send({ type: 'watch', agent: useLive.getState().attachment!.agent!.id });
  },
  send(event, value) {
    checkSendable(event, value);
    send({ type: 'send', event, value });
  },
  force(node, status) {
    const instance = instanceAt(node);
    if (!isPresent()) return notify('refusal', 'The robot is not connected.');
    if (!instance) return notify('refusal', 'The robot no longer runs this node.');
    send({ type: 'force', node: gameIndexOf(node), status: status === Status.Succeeded ? 'S' : 'F' });
    const caution = 'If it is running, the robot does not halt it.';
    if (!isHeld() || useLive.getState().attachment!.heldAt !== node)
      return notify(
        'info',
        `The node will be forced when the robot next runs it, unless you detach. ${caution}`,
      );
    updateAttachment({ isHeld: false });
    play();
  },
  waitsAt: (breakpoint) => isCountedByGame(breakpoint) || waitsBefore(breakpoint),
};
