// The run controls, as they act on an attached game.
import { LINK_LIMITS } from '../../live/link.ts';
import { wireStops } from '../../live/stops.ts';
import { Refusal } from '../../model/problem.ts';
import { notify } from '../session/notices.ts';
import { useBreakpoints } from '../session/run/breakpoints.ts';
import { type Remote, useRun } from '../session/run/run-store.ts';
import { updateAttachment, useLive } from './live-store.ts';
import { send } from './socket.ts';

let afterStep: (() => void) | undefined;

const isPresent = (): boolean => useLive.getState().attachment?.agent !== undefined;
const isHeld = (): boolean => !!useLive.getState().attachment?.isHeld;

export function sendStops(): void {
  const session = useRun.getState().session;
  if (session?.remote)
    send({
      type: 'stops',
      stops: wireStops(session.playhead.recording, useBreakpoints.getState().breakpoints),
    });
}

export function holdGame(): void {
  if (!isPresent() || isHeld()) return;
  updateAttachment({ isHeld: true });
  send({ type: 'hold' });
}

export function onHeld(): void {
  updateAttachment({ isHeld: true });
  const carryOn = afterStep;
  afterStep = undefined;
  carryOn?.();
}

export const GAME: Remote = {
  isRunning: () => isPresent() && !isHeld(),
  request(amount, retry) {
    if (amount === 'tick' && !isPresent()) return notify('info', 'The game is not connected.');
    if (amount === 'tick') {
      afterStep = retry;
      updateAttachment({ isHeld: true });
      send({ type: 'step' });
    } else if (isHeld()) {
      updateAttachment({ isHeld: false });
      send({ type: 'resume' });
    }
  },
  set(key, value) {
    const { session, playing } = useRun.getState();
    const { cursor, recording } = session!.playhead;
    if (!isPresent()) throw new Refusal('The game is not connected.');
    if (!playing && cursor.tick < recording.lastTick)
      throw new Refusal('A live game’s past is view-only. Go to the latest tick to change it.');
    if (JSON.stringify(value).length > LINK_LIMITS.valueLength || key.length > LINK_LIMITS.nameLength)
      throw new Refusal('That is too long to send to the game.');
    send({ type: 'set', key, value });
  },
};
