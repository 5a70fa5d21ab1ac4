import type { ReactElement } from 'react';
import { patched } from '../../model/edits/update.ts';
import { withPort } from '../../model/ports.ts';
import { standInPorts, standInsFor } from '../../model/stand-ins.ts';
import { behaviourIn } from '../../simulation/behaviours.ts';
import { useDialect, usePilotedProject, useProject } from '../common/hooks.ts';
import { changeBehaviour } from '../session/run/stubs.ts';
import { Empty, Section } from '../ui/Section.tsx';
import { Select } from '../ui/Select.tsx';
import { PortFields } from './Ports.tsx';

/** For the user's own composite or decorator, whose code cannot be run here. Offers what fits all its uses. */
export function ActsLike({ name }: { name: string }): ReactElement {
  const project = useProject();
  const behaviour = behaviourIn(project, name);
  const dialect = useDialect();
  const types = standInsFor(project, dialect, name);
  const chosen = types.find(({ type }) => behaviour.kind === 'actsLike' && type === behaviour.type);
  const assumed = behaviourIn(usePilotedProject(), name);
  const guess =
    assumed.kind === 'actsLike'
      ? `The autopilot has it act like ${dialect.nodeTypes.get(assumed.type)?.title}.`
      : 'Only the autopilot guesses.';
  const options = types.map(({ type, title }) => [type, title] as const);
  return (
    <Section title={`What ${name} does here`} className="arguments">
      <Select
        label="Acts like"
        value={chosen?.type ?? ''}
        options={chosen ? options : [['', 'Choose what it acts like…'], ...options]}
        onChange={(type) => changeBehaviour({ task: name, kind: 'actsLike', type })}
      />
      {chosen && behaviour.kind === 'actsLike' && (
        <PortFields
          ports={standInPorts(project, dialect, chosen)}
          values={behaviour.ports}
          set={(port, value) =>
            changeBehaviour(patched(behaviour, { ports: withPort(behaviour.ports, port, value) }))
          }
        />
      )}
      <Empty>{chosen?.description ?? `Its own code cannot run here. ${guess}`}</Empty>
    </Section>
  );
}
