import { type ReactElement, useEffect, useMemo, useRef, useState } from 'react';
import type { GameListing } from '../../live/protocol.ts';
import { formatCount, plural } from '../../model/limits.ts';
import { Filtered } from '../ui/Filtered.tsx';
import { Icon } from '../ui/Icon.tsx';
import { Empty } from '../ui/Section.tsx';
import { Windowed } from '../ui/Windowed.tsx';
import { type AgentRow, type ListChoices, activityCounts, agentRows, doingOf, isGone } from './agent-rows.ts';
import { attach } from './attachment.ts';
import { useLive } from './live-store.ts';
import { send } from './socket.ts';
import './agent-list.css';

/** Games say what their agents are doing only while this is on screen. */
function useSurvey(): void {
  useEffect(() => {
    const ask = (): void => send({ type: 'survey', on: !document.hidden });
    ask();
    document.addEventListener('visibilitychange', ask);
    return () => {
      document.removeEventListener('visibilitychange', ask);
      send({ type: 'survey', on: false });
      useLive.setState({ doing: {} });
    };
  }, []);
}

function Agent({ game, agent, isAttached }: Required<AgentRow> & { isAttached: boolean }): ReactElement {
  const button = useRef<HTMLButtonElement>(null);
  // A hit may be by any of thousands.
  useEffect(() => {
    if (isAttached) button.current!.scrollIntoView({ block: 'nearest' });
  }, [isAttached]);
  const doing = useLive((state) => (isGone(game, agent) ? 'gone' : doingOf(state.doing, game, agent)?.text));
  return (
    <button
      ref={button}
      type="button"
      className="list-row"
      disabled={isGone(game, agent)}
      aria-current={isAttached}
      aria-label={agent.name}
      aria-description={doing}
      title={doing ? `${agent.name} · ${doing}` : agent.name}
      onClick={() => attach(game, agent)}
    >
      <Icon name={isAttached ? 'live' : 'agent'} size={14} />
      <span className="list-title">{agent.name}</span>
      <span className="list-note">{doing}</span>
    </button>
  );
}

export function AgentList({ games }: { games: readonly GameListing[] }): ReactElement {
  useSurvey();
  const doing = useLive((state) => state.doing);
  const [choices, setChoices] = useState<ListChoices>({ query: '', isSorted: false, folded: [] });
  // Rows keep their places under the pointer and the keyboard, while their words and counts go on changing.
  const [pointed, setPointed] = useState<{ games: typeof games; doing: typeof doing }>();
  const placed = pointed ?? { games, doing };
  const keepPlaces = (): void => setPointed((kept) => kept ?? { games, doing });
  const choose = (choice: Partial<ListChoices>): void => {
    setChoices({ ...choices, ...choice });
    setPointed((kept) => kept && { games, doing });
  };
  const rows = useMemo(
    () => agentRows(games, placed.games, placed.doing, choices),
    [games, placed.games, placed.doing, choices],
  );
  const attached = useLive(({ attachment }) =>
    rows.findIndex(
      ({ game, agent }) => agent && game.id === attachment?.game && agent.id === attachment.agent?.id,
    ),
  );
  const counts = activityCounts(games, doing);
  // An activity stays listed when nobody does it, or the list would jump.
  const [activities, setActivities] = useState<readonly string[]>([]);
  const unlisted = [...activityCounts(placed.games, placed.doing).keys()].filter(
    (one) => !activities.includes(one),
  );
  if (unlisted.length > 0)
    setActivities([...activities, ...unlisted].toSorted((one, other) => one.localeCompare(other)));
  // The first answer is shown even under the pointer.
  if (pointed && activities.length === 0 && counts.size > 0 && unlisted.length === 0)
    setPointed({ games, doing });
  const { query, activity, isSorted, folded } = choices;
  return (
    <div
      className="agent-list"
      onPointerMove={keepPlaces}
      onPointerLeave={() => setPointed(undefined)}
      onFocus={({ target }) => target.matches('.list-row:focus-visible') && keepPlaces()}
      onBlur={({ currentTarget }) => currentTarget.matches(':hover') || setPointed(undefined)}
    >
      {games.map(({ id, note }) => note && <Empty key={id}>{note}</Empty>)}
      {activities.length > 0 && (
        <section aria-label="Activities">
          <header>
            <h2>Doing now</h2>
            <label className="check">
              <input type="checkbox" checked={isSorted} onChange={() => choose({ isSorted: !isSorted })} />
              Sort by this
            </label>
          </header>
          <ul className="list">
            <Windowed as="li" items={activities}>
              {(run) =>
                run.map((one) => (
                  <li key={one}>
                    <button
                      type="button"
                      className="list-row"
                      aria-pressed={one === activity}
                      title={one === activity ? 'Show all agents' : `Show only these agents: ${one}`}
                      onClick={() => choose({ activity: one === activity ? undefined : one })}
                    >
                      <span className="list-title">{one}</span>
                      <span className="list-note">{formatCount(counts.get(one) ?? 0)}</span>
                    </button>
                  </li>
                ))
              }
            </Windowed>
          </ul>
        </section>
      )}
      <Filtered label="Find an agent" query={query} onQuery={(text) => choose({ query: text })}>
        <ul className="list">
          <Windowed as="li" items={rows} kept={attached}>
            {(run, start) =>
              run.map(({ game, agent }, at) => (
                <li key={agent ? `${game.id} ${agent.id}` : game.id}>
                  {agent ? (
                    <Agent game={game} agent={agent} isAttached={start + at === attached} />
                  ) : (
                    <button
                      type="button"
                      className="list-row game-row"
                      aria-expanded={!folded.includes(game.id)}
                      onClick={() =>
                        choose({
                          folded: folded.includes(game.id)
                            ? folded.filter((id) => id !== game.id)
                            : [...folded, game.id],
                        })
                      }
                    >
                      <span className="list-title">
                        {game.name} · {plural(game.agents.length, 'agent')}
                      </span>
                    </button>
                  )}
                </li>
              ))
            }
          </Windowed>
        </ul>
        {(query || activity) && folded.length === 0 && rows.length === games.length && (
          <Empty>No agent matches.</Empty>
        )}
      </Filtered>
    </div>
  );
}
