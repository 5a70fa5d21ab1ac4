import { type ReactElement, useLayoutEffect, useRef } from 'react';
import { formatSeconds, secondsAt } from '../../debugger/changes.ts';
import { logUpTo } from '../../debugger/log.ts';
import { mentionOf } from '../../model/mention.ts';
import { useBreakpoints, useDialect, useSampledRevision } from '../common/hooks.ts';
import { seek } from '../session/run/controls.ts';
import { runStore } from '../session/run/run-store.ts';
import { Sign } from '../ui/Icon.tsx';
import { oneTabStop } from '../ui/one-tab-stop.ts';
import { Empty } from '../ui/Section.tsx';

const MOST_LINES = 100;
const LEVEL_SIGNS = {
  info: 'message',
  break: 'bug',
  warning: 'warning',
  error: 'error',
  fault: 'error',
} as const;

export default function Log(): ReactElement {
  useSampledRevision();
  const dialect = useDialect();
  const breakpoints = useBreakpoints((state) => state.breakpoints);
  const list = useRef<HTMLUListElement>(null);
  const playhead = runStore.getState().source?.playhead;
  const lines = playhead ? logUpTo(playhead.recording, playhead.cursor, MOST_LINES, breakpoints) : [];
  const latest = lines.at(-1)?.cursor;
  useLayoutEffect(() => {
    list.current?.lastElementChild?.scrollIntoView({ block: 'nearest' });
  }, [latest?.tick, latest?.count]);
  if (lines.length === 0) return <Empty>Messages from log nodes, and errors in a run, appear here.</Empty>;
  return (
    <div ref={oneTabStop}>
      <ul ref={list} className="list padded">
        {lines.map(({ cursor, level, text, instance, agent }, position) => (
          <li key={position}>
            <button
              type="button"
              className="list-row wrapping"
              title="Go to this moment"
              onClick={() => seek(cursor, 'node')}
            >
              <span className="list-note log-tick">
                {playhead?.recording.isTickless
                  ? formatSeconds(secondsAt(playhead.recording, cursor))
                  : cursor.tick}
              </span>
              <Sign name={LEVEL_SIGNS[level]} size={13} label={level} />
              <span className="list-title">{text}</span>
              <span className="list-note">
                {[agent, instance && mentionOf(instance.node, dialect)].filter(Boolean).join(' › ')}
              </span>
            </button>
          </li>
        ))}
      </ul>
    </div>
  );
}
