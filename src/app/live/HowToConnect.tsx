import type { ReactElement, ReactNode } from 'react';
import { DEFAULT_PORT } from '../../live/link.ts';
import { CommandButton } from '../common/CommandButton.tsx';
import { useDialect } from '../common/hooks.ts';
import { openManual } from '../help/topic.ts';
import { LIVE } from './commands.ts';
import { hasHub } from './socket.ts';

interface Way {
  readonly title: string;
  /** The manual's page on it. */
  readonly page: string;
  readonly steps: ReactNode;
}

/** `port` is the editor's, unless it is the one that games try by default. */
function waysToConnect(port: string | undefined): Way[] {
  const download = <CommandButton command={LIVE.godot} labelled className="outlined" />;
  return [
    {
      title: 'JavaScript',
      page: 'live',
      steps: (
        <>
          <p>Pass what compile returned:</p>
          <pre>{`import { connect }\n  from 'tickwood/live';\nconnect(program${port ? `,\n  { port: ${port} }` : ''});`}</pre>
        </>
      ),
    },
    {
      title: 'Godot',
      page: 'live',
      steps: (
        <>
          {download}
          <p>
            Unzip it into your project. Add a TickwoodAgent node, give it your exported tree, and tick Live
            Link
            {port && `, with port ${port}`}.
          </p>
        </>
      ),
    },
    {
      title: 'Godot with beehave',
      page: 'live-beehave',
      steps: (
        <>
          {download}
          <p>Unzip it into your project. In Project Settings, add this script as an autoload:</p>
          <pre>
            res://addons/tickwood/
            <wbr />
            beehave/autoload.gd
          </pre>
          {port && <p>Add the project setting tickwood/live_port, and set it to {port}.</p>}
          <p>Your scenes need no change, and release builds ignore it.</p>
        </>
      ),
    },
    {
      title: 'BehaviorTree.CPP 4 or Nav2',
      page: 'live-robots',
      steps: (
        <>
          <p>The robot needs only its publisher for Groot2. Start Tickwood with:</p>
          <pre>tickwood --robot HOST</pre>
          <p>Or drop its .btlog file on the page.</p>
        </>
      ),
    },
  ];
}

/** The steps for each engine. Those for the open project's are unfolded. */
export function HowToConnect(): ReactElement {
  const { livePage = 'live' } = useDialect();
  const isUsualPort = !hasHub() || Number(location.port) === DEFAULT_PORT;
  return (
    <div className="how-to">
      <p>
        {hasHub()
          ? 'No game or robot is connected.'
          : 'To debug a running game, start the editor on this machine with the command tickwood, or with npm start.'}
      </p>
      {waysToConnect(isUsualPort ? undefined : location.port).map(({ title, page, steps }) => (
        <details key={title} className="palette-group" open={page === livePage}>
          <summary>{title}</summary>
          {steps}
          <button type="button" className="link" onClick={() => openManual({ page })}>
            More in the manual
          </button>
        </details>
      ))}
    </div>
  );
}
