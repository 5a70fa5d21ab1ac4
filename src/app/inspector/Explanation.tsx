import type { ReactElement } from 'react';
import { CommandButton } from '../common/CommandButton.tsx';
import { useEditor, usePreferences, useSampledRevision } from '../common/hooks.ts';
import { lazyPart } from '../common/lazy-part.tsx';
import { TRAVEL } from '../debugging/travel-commands.ts';
import { focusedItem } from '../session/navigation.ts';
import { runStore } from '../session/run/run-store.ts';
import { describeTally, tallyOf } from '../session/run/statistics.ts';
import { focusedAddress } from '../session/run/travel.ts';

const Reason = lazyPart(() => import('./Reason.tsx'));

function Tally(): ReactElement | undefined {
  const revision = useSampledRevision();
  const item = useEditor(focusedItem);
  const tally = item && tallyOf(item.key, revision);
  return tally ? <small className="muted">{describeTally(tally)}</small> : undefined;
}

/** Why the selected node is in its present state. */
export function Explanation(): ReactElement | null {
  useSampledRevision();
  const statistics = usePreferences((preferences) => preferences.statistics);
  const playhead = runStore.getState().source?.playhead;
  if (!playhead) return null;
  const address = focusedAddress();
  return (
    <section className="explanation" aria-label="Explanation">
      <p>
        {address ? <Reason playhead={playhead} address={address} /> : 'Not part of this run.'}
        {statistics && <Tally />}
      </p>
      {address && (
        <div className="explanation-actions">
          <CommandButton command={TRAVEL.previousChange} />
          <CommandButton command={TRAVEL.nextChange} />
          <CommandButton command={TRAVEL.forceSuccess} />
          <CommandButton command={TRAVEL.forceFailure} />
        </div>
      )}
    </section>
  );
}
