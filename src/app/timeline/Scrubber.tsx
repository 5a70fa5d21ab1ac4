import type { ReactElement } from 'react';
import { formatSeconds, secondsAt } from '../../debugger/changes.ts';
import { useSampledRevision } from '../common/hooks.ts';
import { seek } from '../session/run/controls.ts';
import { runStore } from '../session/run/run-store.ts';
import './timeline.css';

/** The whole recording as one slider, to hand whichever tab is open. */
export function Scrubber(): ReactElement | undefined {
  useSampledRevision();
  const playhead = runStore.getState().source?.playhead;
  return (
    playhead && (
      <input
        type="range"
        className="scrubber"
        aria-label="Time"
        aria-valuetext={
          playhead.recording.isTickless
            ? formatSeconds(secondsAt(playhead.recording, playhead.cursor))
            : undefined
        }
        title="Drag to go back in time"
        min={playhead.recording.start.tick}
        max={playhead.recording.lastTick}
        value={playhead.cursor.tick}
        onChange={({ target }) => seek(playhead.recording.endOf(target.valueAsNumber), 'tick')}
      />
    )
  );
}
