import { create } from 'zustand';
import { useRun } from '../session/run/run-store.ts';

/** The ticks that the timeline shows: tick t takes the stretch from t - 1 to t. */
export interface TickWindow {
  readonly from: number;
  readonly span: number;
}

const SPAN = { least: 8, first: 20, usual: 600 } as const;

/** Until the user zooms, the window widens as the run grows, up to its usual span. */
let isZoomed = false;

export const useTickWindow = create<TickWindow>(() => ({ from: 0, span: SPAN.first }));

function show(from: number, wantedSpan: number): void {
  const recording = useRun.getState().session?.playhead.recording;
  const [first, last] = [recording?.start.tick ?? 0, recording?.lastTick ?? 0];
  const span = Math.max(SPAN.least, Math.min(wantedSpan, Math.max(SPAN.usual, last - first)));
  useTickWindow.setState({ span, from: Math.max(first, Math.min(from, last - span * 0.75)) });
}

/** `around` is the tick that stays where it is; without it, the cursor does. */
export function zoomTimeline(
  factor: number,
  around = useRun.getState().session?.playhead.cursor.tick ?? 0,
): void {
  const { from, span } = useTickWindow.getState();
  isZoomed = true;
  const ratio = Math.max(SPAN.least, span / factor) / span;
  show(around - (around - from) * ratio, span * ratio);
}

export function panTimeline(ticks: number): void {
  const { from, span } = useTickWindow.getState();
  show(from + ticks, span);
}

export function showWholeRun(): void {
  const recording = useRun.getState().session?.playhead.recording;
  isZoomed = true;
  show(0, recording ? recording.lastTick - recording.start.tick : SPAN.usual);
}

/** It doubles, so that the picture seldom jumps. */
function spanFor(ticks: number): number {
  const doublings = Math.max(0, Math.ceil(Math.log2(ticks / SPAN.first)));
  return Math.min(SPAN.usual, SPAN.first * 2 ** doublings);
}

// The window goes along when the cursor leaves it.
useRun.subscribe(({ session, revision, playing }, before) => {
  if (revision === before.revision) return;
  if (session?.playhead !== before.session?.playhead) isZoomed = false;
  const recording = session?.playhead.recording;
  const fitting = spanFor(recording ? recording.lastTick - recording.start.tick : 0);
  if (!isZoomed && fitting !== useTickWindow.getState().span) show(0, fitting);
  const { from, span } = useTickWindow.getState();
  const tick = session?.playhead.cursor.tick ?? 0;
  if (tick < from || tick > from + span) show(tick - span * (playing ? 1 : 0.5), span);
});
