import { type Tally, statisticsUpTo } from '../../../debugger/statistics.ts';
import type { InstanceKey } from '../../../engine/outline.ts';
import { formatCount, plural } from '../../../model/limits.ts';
import { addressOfKey, watchStore } from './marks.ts';
import { runStore } from './run-store.ts';

let latest: { revision: number; agent: string; tallies: ReadonlyMap<InstanceKey, Tally> } | undefined;

/** What the canvas's node has done up to the cursor, as of a revision of the run. Null if it never ran. */
export function tallyOf(key: InstanceKey, revision: number): Tally | null | undefined {
  const playhead = runStore.getState().source?.playhead;
  const address = addressOfKey(watchStore.getState().watch, key);
  if (!playhead || !address) return undefined;
  if (latest?.revision !== revision || latest.agent !== address.agent) {
    latest = {
      revision,
      agent: address.agent,
      tallies: statisticsUpTo(playhead.recording, playhead.cursor, address.agent),
    };
  }
  return latest.tallies.get(address.key) ?? null;
}

export function describeTally({ runs, successes, failures, halts, seconds }: Tally): string {
  return [
    plural(runs, 'run'),
    `${formatCount(successes)} succeeded`,
    `${formatCount(failures)} failed`,
    `${formatCount(halts)} halted`,
    `${seconds.toFixed(1)} s running`,
  ].join(', ');
}
