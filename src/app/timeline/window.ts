import { hookOf } from '../common/hooks.ts';
import { projectStore } from '../session/project-store.ts';
import { runStore } from '../session/run/run-store.ts';

/** The ticks that the timeline shows: tick t takes the stretch from t - 1 to t. */
export interface TickWindow {
  readonly from: number;
  readonly span: number;
}

const SPAN = { least: 8, first: 20, usual: 600 } as const;

/** Until the user zooms, the window widens as the run grows, up to its usual span. */
export const tickWindowStore = projectStore<TickWindow & { isZoomed?: boolean }>(() => ({
  from: 0,
  span: SPAN.first,
}));
export const useTickWindow = hookOf(tickWindowStore);

function show(from: number, wantedSpan: number): void {
  const recording = runStore.getState().source?.playhead.recording;
  const [first, last] = [recording?.start.tick ?? 0, recording?.lastTick ?? 0];
  const span = Math.max(SPAN.least, Math.min(wantedSpan, Math.max(SPAN.usual, last - first)));
  tickWindowStore.setState({ span, from: Math.max(first, Math.min(from, last - span * 0.75)) });
}

/** `around` is the tick that stays where it is; without it, the cursor does. */
export function zoomTimeline(
  factor: number,
  around = runStore.getState().source?.playhead.cursor.tick ?? 0,
): void {
  const { from, span } = tickWindowStore.getState();
  tickWindowStore.setState({ isZoomed: true });
  const ratio = Math.max(SPAN.least, span / factor) / span;
  show(around - (around - from) * ratio, span * ratio);
}

export function panTimeline(ticks: number): void {
  const { from, span } = tickWindowStore.getState();
  show(from + ticks, span);
}

export function showWholeRun(): void {
  const recording = runStore.getState().source?.playhead.recording;
  tickWindowStore.setState({ isZoomed: true });
  show(0, recording ? recording.lastTick - recording.start.tick : SPAN.usual);
}

/** It doubles, so that the picture seldom jumps. */
function spanFor(ticks: number): number {
  const doublings = Math.max(0, Math.ceil(Math.log2(ticks / SPAN.first)));
  return Math.min(SPAN.usual, SPAN.first * 2 ** doublings);
}

/** Makes the window go along when the cursor leaves it. */
export function startTimeline(): void {
  runStore.onChange(({ source, revision, playing }, before) => {
    if (revision === before.revision) return;
    if (source?.playhead !== before.source?.playhead) tickWindowStore.setState({ isZoomed: false });
    const recording = source?.playhead.recording;
    const fitting = spanFor(recording ? recording.lastTick - recording.start.tick : 0);
    if (!tickWindowStore.getState().isZoomed && fitting !== tickWindowStore.getState().span) show(0, fitting);
    const { from, span } = tickWindowStore.getState();
    const tick = source?.playhead.cursor.tick ?? 0;
    if (tick < from || tick > from + span) show(tick - span * (playing ? 1 : 0.5), span);
  });
}
