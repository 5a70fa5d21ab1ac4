import type { ReactElement } from 'react';
import { DEFAULT_DIALECT } from '../../dialects/loader.ts';
import { DEFAULT_PORT } from '../../live/link.ts';
import { CommandButton } from '../common/CommandButton.tsx';
import { useDialect } from '../common/hooks.ts';
import { AgentList } from './AgentList.tsx';
import { LIVE } from './commands.ts';
import { useLive } from './live-store.ts';
import { hasHub } from './socket.ts';

function AutoloadSteps({ autoload }: { autoload: string }): ReactElement {
  return (
    <div className="how-to">
      <p>No game is connected. One autoload shows all its trees here, with no change to your scenes.</p>
      <CommandButton command={LIVE.godot} labelled className="outlined" />
      <p>Unzip it into your Godot project. In Project Settings, add this script as an autoload:</p>
      <pre>{autoload.replaceAll('/', '/\n  ').replace('\n  ', '')}</pre>
      {!hasHub() ? (
        <p>Then start the editor on this machine with the command tickwood, and run the game.</p>
      ) : Number(location.port) === DEFAULT_PORT ? (
        <p>Then run the game. Release builds ignore the autoload.</p>
      ) : (
        <p>Then add the project setting tickwood/live_port, set it to {location.port}, and run the game.</p>
      )}
    </div>
  );
}

function HowToConnect(): ReactElement {
  const { id, title, autoload, readRunning } = useDialect();
  if (autoload) return <AutoloadSteps autoload={autoload} />;
  const port = Number(location.port) === DEFAULT_PORT ? '' : `, { port: ${location.port} }`;
  return (
    <div className="how-to">
      {id !== DEFAULT_DIALECT.id && !readRunning && <p>{title} trees cannot be watched in a game.</p>}
      {hasHub() ? (
        <>
          <p>No game is connected. In JavaScript, pass what compile returned:</p>
          <pre>{`import { connect }\n  from 'tickwood/live';\nconnect(program${port});`}</pre>
          <p>In Godot, tick Live Link on the TickwoodAgent node{port && `, with port ${location.port}`}.</p>
          <p>For beehave, open its project to see the steps.</p>
          <p>For a BehaviorTree.CPP robot, start Tickwood with:</p>
          <pre>tickwood --robot HOST</pre>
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
  return games.length === 0 ? <HowToConnect /> : <AgentList games={games} />;
}
