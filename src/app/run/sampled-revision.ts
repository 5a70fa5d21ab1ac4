import { useEffect, useState } from 'react';
import { useRun } from './run-store.ts';

const SAMPLE_MS = 120;

/** The run's revision, at once while paused but only a few times a second while playing. For text that people read. */
export function useSampledRevision(): number {
  const [revision, setRevision] = useState(() => useRun.getState().revision);
  useEffect(() => {
    let sampledAt = 0;
    return useRun.subscribe((state) => {
      if (state.playing && performance.now() - sampledAt < SAMPLE_MS) return;
      sampledAt = performance.now();
      setRevision(state.revision);
    });
  }, []);
  return revision;
}
