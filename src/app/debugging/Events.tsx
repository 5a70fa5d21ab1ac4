import { type ReactElement, useState } from 'react';
import type { Frame } from '../../debugger/frame.ts';
import { eventsInSetup, teamOf } from '../../simulation/run-setup.ts';
import { notify, notifyError } from '../session/notices.ts';
import { changeRun } from '../session/run/controls.ts';
import { latestName } from '../session/run/renames.ts';
import { runStore, sourceCan } from '../session/run/run-store.ts';
import { formatValue, parseValue } from '../session/value-text.ts';
import { Select } from '../ui/Select.tsx';

interface EventsProps {
  frame: Frame;
  /** The watched agent's place in the setup. */
  agent: number;
  tick: number;
}

function SendForm({ frame: { setup }, agent }: Omit<EventsProps, 'tick'>): ReactElement {
  const [chosen, setChosen] = useState('');
  const [text, setText] = useState('');
  const [names, team] = [eventsInSetup(setup), teamOf(setup, agent)];
  const event = names.includes(chosen) ? chosen : names[0]!;
  const name = setup.agents.length > 1 ? latestName(setup.agents[agent]!.name) : 'the agent';
  function send(agents: readonly number[], whom: string): void {
    try {
      const value = parseValue(text) ?? undefined;
      for (const one of agents) changeRun({ kind: 'event', agent: one, event, value });
      notify(
        'info',
        `Sent "${event}" to ${whom}. An agent sees it in the next tick that it begins.`,
        undefined,
        'event',
      );
    } catch (error) {
      notifyError(error);
    }
  }
  return (
    <form
      onSubmit={(submission) => {
        submission.preventDefault();
        send([agent], name);
      }}
    >
      <Select
        label="Event to send"
        value={event}
        options={names.map((one) => [one, one])}
        onChange={setChosen}
      />
      <input
        className="input code"
        aria-label="Value of the event"
        placeholder="no value"
        spellCheck={false}
        autoComplete="off"
        value={text}
        onChange={({ target }) => setText(target.value)}
      />
      <button type="submit" className="button">
        Send to {name}
      </button>
      {team.length > 1 && (
        <button type="button" className="button" onClick={() => send(team, 'the team')}>
          Send to the team
        </button>
      )}
    </form>
  );
}

/** The events that the watched agent sees in the cursor's tick, and a way to send it one. */
export default function Events({ frame, agent, tick }: EventsProps): ReactElement {
  const run = runStore.getState();
  const seen = [...frame.eventsSeen(agent, tick)]
    .map(([name, value]) => (value === null ? name : `${name} = ${formatValue(value)}`))
    .toSorted()
    .join(', ');
  return (
    <div className="events-bar">
      <p title={seen}>
        <span className="muted">{seen ? 'Events: ' : 'No events in this tick'}</span>
        <code>{seen}</code>
      </p>
      {run.source?.kind !== 'recording' && sourceCan(run, 'send') && <SendForm frame={frame} agent={agent} />}
    </div>
  );
}
