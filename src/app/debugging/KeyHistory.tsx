import type { ReactElement } from 'react';
import { detailsBack } from '../../debugger/scan.ts';
import { BY_USER } from '../../engine/events.ts';
import type { Detail } from '../../simulation/run-event.ts';
import { type RunSetup, holdersOf, nodeInSetup } from '../../simulation/run-setup.ts';
import { useSampledRevision } from '../common/hooks.ts';
import { NodeLink, TickLink } from '../common/RunLinks.tsx';
import { watchedAgent } from '../session/run/marks.ts';
import { latestKey, latestName } from '../session/run/renames.ts';
import { isTickless, runStore } from '../session/run/run-store.ts';
import { formatValue } from '../session/value-text.ts';
import { oneTabStop } from '../ui/one-tab-stop.ts';
import { Empty, Section } from '../ui/Section.tsx';

const MOST_WRITES = 40;

/** Who made a write: a node, the user, or whatever runs the tree. */
export function Writer({ setup, node }: { setup: RunSetup; node: number }): ReactElement | string {
  const instance = nodeInSetup(setup, node)?.instance;
  if (instance) return <NodeLink instance={instance} />;
  if (node === BY_USER) return 'you';
  const kind = runStore.getState().source?.kind;
  if (kind === 'live') return 'the game';
  return setup.project.world && kind === 'simulation' ? 'the world' : 'outside the tree';
}

export function KeyHistory({ name }: { name: string }): ReactElement {
  useSampledRevision();
  const playhead = runStore.getState().source?.playhead;
  const agent = latestName(watchedAgent()?.member.id ?? '');
  const isOurs = (detail: Detail, setup: RunSetup): detail is Extract<Detail, { kind: 'write' }> =>
    detail.kind === 'write' &&
    latestKey(detail.key, setup) === name &&
    holdersOf(setup, detail.agent, detail.key).some(
      (one) => latestName(setup.agents[one]!.id, setup) === agent,
    );
  const writes = playhead ? detailsBack(playhead.recording, playhead.cursor, MOST_WRITES, isOurs) : [];
  return (
    <Section title="History">
      {writes.length === 0 && (
        <Empty>
          {isTickless() ? 'No change of it was seen' : 'Nothing has written it'} up to the cursor.
        </Empty>
      )}
      <ul ref={oneTabStop} className="history">
        {writes.map(({ cursor, event, setup }) => (
          <li key={`${cursor.tick}.${cursor.count}`}>
            <TickLink cursor={cursor} />
            <code title={formatValue(event.value)}>
              {event.value === undefined ? 'deleted' : formatValue(event.value)}
            </code>
            {!setup.isTickless && (
              <span className="muted">
                by <Writer setup={setup} node={event.node} />
              </span>
            )}
          </li>
        ))}
      </ul>
    </Section>
  );
}
