import { type ReactElement, useState } from 'react';
import { DEFAULT_DIALECT } from '../../dialects/loader.ts';
import { DEFAULT_PORT } from '../../live/link.ts';
import type { GameListing } from '../../live/protocol.ts';
import { plural } from '../../model/limits.ts';
import { CommandButton } from '../common/CommandButton.tsx';
import { useDialect } from '../common/hooks.ts';
import { matchesWords } from '../session/search.ts';
import { Filtered } from '../ui/Filtered.tsx';
import { Icon } from '../ui/Icon.tsx';
import { Empty } from '../ui/Section.tsx';
import { attach } from './attachment.ts';
import { LIVE } from './commands.ts';
import { useLive } from './live-store.ts';
import { hasHub } from './socket.ts';

const MOST_LISTED = 200;

function Agents({ game, query }: { game: GameListing; query: string }): ReactElement {
  const attached = useLive(({ attachment }) =>
    attachment?.game === game.id ? attachment.agent?.id : undefined,
  );
  const agents = game.agents.filter(({ name }) => matchesWords(name, query));
  return (
    <details className="palette-group" open>
      <summary>
        {game.name} · {plural(game.agents.length, 'agent')}
      </summary>
      <ul className="list">
        {agents.slice(0, MOST_LISTED).map((agent) => (
          <li key={agent.id}>
            <button
              type="button"
              className="list-row"
              aria-current={agent.id === attached}
              title={agent.name}
              onClick={() => attach(game, agent)}
            >
              <Icon name={agent.id === attached ? 'live' : 'agent'} size={14} />
              <span className="list-title">{agent.name}</span>
            </button>
          </li>
        ))}
      </ul>
      {agents.length > MOST_LISTED && <Empty>{agents.length - MOST_LISTED} more: type to find them.</Empty>}
    </details>
  );
}

function HowToConnect(): ReactElement {
  const { id } = useDialect();
  const port = Number(location.port) === DEFAULT_PORT ? '' : `, { port: ${location.port} }`;
  return (
    <div className="how-to">
      {id !== DEFAULT_DIALECT.id && (
        <p>Only trees in the {DEFAULT_DIALECT.title} dialect can be watched in a game.</p>
      )}
      {hasHub() ? (
        <>
          <p>No game is connected. In JavaScript, pass what compile returned:</p>
          <pre>{`import { connect }\n  from 'tickwood/live';\nconnect(program${port});`}</pre>
          <p>In Godot, tick Live Link on the TickwoodAgent node{port && `, with port ${location.port}`}.</p>
        </>
      ) : (
        <p>
          To debug a running game, start the editor on this machine with the command tickwood, or with npm
          start.
        </p>
      )}
      <CommandButton command={LIVE.godot} labelled className="outlined" />
      <p>Unzip it into your Godot project, then add a TickwoodAgent node and give it your exported tree.</p>
    </div>
  );
}

export default function Games(): ReactElement {
  const games = useLive((state) => state.games);
  const [query, setQuery] = useState('');
  if (games.length === 0) return <HowToConnect />;
  return (
    <Filtered label="Find an agent" query={query} onQuery={setQuery}>
      {games.map((game) => (
        <Agents key={game.id} game={game} query={query} />
      ))}
    </Filtered>
  );
}
