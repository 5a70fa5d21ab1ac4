import type { ReactElement } from 'react';
import type { NodeRole } from '../../../model/node-type.ts';
import { behaviourIn } from '../../../simulation/behaviours.ts';
import { changeBehaviour } from '../../run/stubs.ts';
import { useDialect, useProject } from '../../state/editor.ts';
import { Empty, Section } from '../../ui/Section.tsx';
import { Select } from '../../ui/Select.tsx';

/** For the user's own composite or decorator, whose code cannot be run here. */
export function ActsLike({ name, role }: { name: string; role: NodeRole }): ReactElement {
  const behaviour = behaviourIn(useProject(), name);
  const types = [...useDialect().nodeTypes.values()].filter(
    (type) => !type.custom && (type.role === role || (role === 'composite' && type.role === 'decorator')),
  );
  const chosen = types.find(({ type }) => behaviour.kind === 'actsLike' && type === behaviour.type);
  const options = types.map(({ type, title }) => [type, title] as const);
  return (
    <Section title={`What ${name} does here`}>
      <Select
        label="Acts like"
        value={chosen?.type ?? ''}
        options={chosen ? options : [['', 'Choose what it acts like…'], ...options]}
        onChange={(type) => changeBehaviour({ task: name, kind: 'actsLike', type })}
      />
      <Empty>{chosen?.description ?? 'Its own code cannot run here, and Tickwood does not guess.'}</Empty>
    </Section>
  );
}
