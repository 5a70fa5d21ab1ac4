import type { ReactElement } from 'react';
import { describeStop } from '../../debugger/stops.ts';
import { useRun } from '../common/hooks.ts';
import { Phrases } from '../common/RunLinks.tsx';
import { canStopForAny } from '../session/run/run-store.ts';

/** Says which breakpoint or error has paused the run, and for which agent. */
export function StopBar(): ReactElement | null {
  const stop = useRun((run) => run.stop);
  const setup = useRun(({ source }) => source?.playhead.frame.setup);
  const stopsForAny = useRun(canStopForAny);
  if (!stop || !setup) return null;
  return (
    <div className="floating hint-bar stop-bar">
      <span>
        <Phrases phrases={describeStop(setup, stop, stopsForAny || undefined)} />
      </span>
    </div>
  );
}
