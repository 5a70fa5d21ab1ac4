import { type ReactElement, useDeferredValue } from 'react';
import type { Tally } from '../../debugger/statistics.ts';
import { isService } from '../../debugger/services.ts';
import { timeLeft } from '../../debugger/time-left.ts';
import type { InstanceKey } from '../../engine/outline.ts';
import { formatCount, plural } from '../../model/limits.ts';
import { usePreferences, useSampledRevision, useWatch } from '../common/hooks.ts';
import { currentDialect } from '../session/editor.ts';
import { type Watch, scoreOf, watchedInstance } from '../session/run/marks.ts';
import { isTickless, runStore } from '../session/run/run-store.ts';
import { describeTally, tallyOf } from '../session/run/statistics.ts';
import { projectAtCursor } from '../session/run/stubs.ts';
import { Icon } from '../ui/Icon.tsx';

function describeTimeLeft(watch: Watch | undefined, key: InstanceKey): string | undefined {
  const instance = watch && watch.frame.timers.size > 0 ? watchedInstance(watch, key) : undefined;
  const playhead = runStore.getState().source?.playhead;
  if (!watch || !instance || !playhead) return undefined;
  const node = instance.index + watch.member.offset;
  const left = timeLeft(playhead, node, currentDialect(), projectAtCursor().behaviours);
  if (left?.unit === 'ticks') return `${plural(left.length, 'tick')} left`;
  if (!left || left.length <= 1e-9) return undefined;
  const seconds = (Math.ceil(left.length * 10 - 1e-6) / 10).toFixed(1);
  return instance.children.some(isService) ? `next in ${seconds} s` : `${seconds} s left`;
}

export function TimeLeft({ nodeKey }: { nodeKey: InstanceKey }): ReactElement | undefined {
  const text = useWatch(({ watch }) => describeTimeLeft(watch, nodeKey));
  return text === undefined ? undefined : <span className="card-tag timer">{text}</span>;
}

const SCORE = new Intl.NumberFormat('en', {
  notation: 'compact',
  maximumSignificantDigits: 3,
  maximumFractionDigits: 2,
  roundingPriority: 'lessPrecision',
});

/** What a utility's child last scored, as of the cursor. */
export function Score({ nodeKey }: { nodeKey: InstanceKey }): ReactElement {
  const score = useWatch(({ watch }) => scoreOf(watch, nodeKey));
  if (score === undefined)
    return (
      <span className="score hollow" title="Not scored yet">
        –
      </span>
    );
  return (
    <span className={score > 0 ? 'score' : 'score hollow'} title={`Scored ${score}`}>
      {SCORE.format(score)}
    </span>
  );
}

const SHORT_COUNT = new Intl.NumberFormat('en', { notation: 'compact', maximumFractionDigits: 0 });

/** A row has room for three characters, so 120K is written .1M. */
function shortCount(count: number): string {
  const text = SHORT_COUNT.format(count);
  return /^\d{3}K$/.test(text) ? `.${text[0]}M` : text;
}

/** A robot does not tell what ran before the recording, or in a gap. */
const describeNoRuns = (): string => (isTickless() ? 'no run seen' : 'never ran');

/** A row has no room round it, so its runs stand in place of its icon, and a bar along it shows how they ended. */
function RowTally({ tally }: { tally: Tally | null }): ReactElement {
  const words = tally ? describeTally(tally) : describeNoRuns();
  return (
    <>
      <span className={tally ? 'row-tally' : 'row-tally never'} role="img" aria-label={words} title={words}>
        {shortCount(tally?.runs ?? 0)}
      </span>
      {tally && (
        <span className="row-results">
          <span className="succeeded" style={{ flexGrow: tally.successes }} />
          <span className="failed" style={{ flexGrow: tally.failures }} />
          <span className="halted" style={{ flexGrow: tally.halts }} />
        </span>
      )}
    </>
  );
}

interface TallyProps {
  readonly nodeKey: InstanceKey;
  readonly isPacked: boolean;
}

function NodeTally({ nodeKey, isPacked }: TallyProps): ReactElement | undefined {
  const tally = tallyOf(nodeKey, useSampledRevision());
  if (tally === undefined) return undefined;
  if (isPacked) return <RowTally tally={tally} />;
  if (tally === null) return <span className="card-tally never">{describeNoRuns()}</span>;
  const counts = [
    ['succeeded', tally.successes],
    ['failed', tally.failures],
    ['halted', tally.halts],
  ] as const;
  const words = describeTally(tally);
  return (
    <span className="card-tally" role="img" aria-label={words} title={words}>
      {plural(tally.runs, 'run')}
      {counts
        .filter(([, count]) => count > 0)
        .map(([name, count]) => (
          <span key={name}>
            <Icon name={name} size={9} />
            {formatCount(count)}
          </span>
        ))}
      {tally.seconds > 0 && <span>{tally.seconds.toFixed(1)} s</span>}
    </span>
  );
}

export function Statistics(props: TallyProps): ReactElement | false {
  const isWanted = usePreferences(({ statistics }) => statistics);
  // Counting is slow, so it waits for a deferred render. While playing, that render might never come.
  const isDue = useDeferredValue(isWanted) || runStore.getState().playing;
  return isWanted && isDue && <NodeTally {...props} />;
}
