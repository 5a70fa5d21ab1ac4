import { SLICES_PER_SECOND } from '../../debugger/changes.ts';
import { advanceTick } from '../session/run/controls.ts';
import { followActiveNode } from '../session/run/reveal.ts';
import { REAL_TIME, isTickless, publishRun, runStore } from '../session/run/run-store.ts';

/** After a stall or a hidden tab, the run goes on from where it was instead of racing to catch up. */
const LONGEST_FRAME_MS = 250;
/** Leaves the rest of a frame for drawing, however large the tree or high the speed. */
const TICKING_BUDGET_MS = 10;

function playFrames(): () => void {
  let ticksOwed = 1;
  let lastTime: number | undefined;
  let request = requestAnimationFrame(function onFrame(time) {
    request = requestAnimationFrame(onFrame);
    const pace = isTickless() ? SLICES_PER_SECOND / REAL_TIME : 1;
    ticksOwed +=
      (pace * Math.min(time - (lastTime ?? time), LONGEST_FRAME_MS) * runStore.getState().speed) / 1000;
    lastTime = time;
    // A running game sets the pace itself.
    const { source } = runStore.getState();
    if (source?.kind === 'live' && source.game.isRunning()) ticksOwed = Number.MAX_SAFE_INTEGER;
    if (ticksOwed < 1) return;
    const deadline = performance.now() + TICKING_BUDGET_MS;
    while (ticksOwed-- >= 1 && advanceTick() && performance.now() < deadline);
    ticksOwed = (ticksOwed + 1) % 1;
    publishRun();
    followActiveNode();
  });
  return () => cancelAnimationFrame(request);
}

/** Drives the run from the browser's frames whenever it is playing. */
export function startPlayer(): void {
  let stop: (() => void) | undefined;
  runStore.subscribe(({ playing }, before) => {
    if (playing === before.playing) return;
    stop?.();
    stop = playing ? playFrames() : undefined;
  });
}
