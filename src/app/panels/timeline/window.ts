import { create } from 'zustand';
import { useRun } from '../../run/run-store.ts';

/** The ticks that the timeline shows: tick t takes the stretch from t - 1 to t. */
export interface TickWindow {
  readonly from: number;
  readonly span: number;
}

const SPAN = { least: 8, usual: 600 } as const;

export const useTickWindow = create<TickWindow>(() => ({ from: 0, span: SPAN.usual }));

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
  const ratio = Math.max(SPAN.least, span / factor) / span;
  show(around - (around - from) * ratio, span * ratio);
}

export function panTimeline(ticks: number): void {
  const { from, span } = useTickWindow.getState();
  show(from + ticks, span);
}

export function showWholeRun(): void {
  const recording = useRun.getState().session?.playhead.recording;
  show(0, recording ? recording.lastTick - recording.start.tick : SPAN.usual);
}

// The window goes along when the cursor leaves it.
useRun.subscribe(({ session, revision, playing }, before) => {
  if (revision === before.revision) return;
  const { from, span } = useTickWindow.getState();
  const tick = session?.playhead.cursor.tick ?? 0;
  if (tick < from || tick > from + span) show(tick - span * (playing ? 1 : 0.5), span);
});
