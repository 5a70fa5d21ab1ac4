import { create } from 'zustand';
import { useRun } from '../session/run/run-store.ts';

const SAMPLE_MS = 100;
const useSample = create<{ revision: number }>(() => ({ revision: 0 }));
let sampledAt = 0;

useRun.subscribe(({ playing, revision }) => {
  if (playing && performance.now() - sampledAt < SAMPLE_MS) return;
  sampledAt = performance.now();
  useSample.setState({ revision });
});

/** The run's revision, at once while paused but only a few times a second while playing. For text that people read. */
export function useSampledRevision(): number {
  return useSample(({ revision }) => revision);
}
