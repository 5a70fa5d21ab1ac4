import { type ReactElement, useState } from 'react';
import { declareKey } from '../../model/edits/simulation.ts';
import type { Json } from '../../model/project.ts';
import { standInsFor } from '../../model/stand-ins.ts';
import { type Assumption, assumptionsOf } from '../../simulation/autopilot/assumptions.ts';
import { useDialect, useProject } from '../common/hooks.ts';
import { edit, editOrThrow } from '../session/editor.ts';
import { goToNode } from '../session/navigation.ts';
import { changeBehaviour, keepBehaviours } from '../session/run/stubs.ts';
import { formatValue, parseValue } from '../session/value-text.ts';
import { Filtered } from '../ui/Filtered.tsx';
import { oncePerDoubleClick } from '../ui/keys.ts';
import { Empty } from '../ui/Section.tsx';
import { Select } from '../ui/Select.tsx';
import { TextField } from '../ui/TextField.tsx';
import { Windowed } from '../ui/Windowed.tsx';
import { ROLES, declareRole } from './PilotedTask.tsx';
import { STUBS, stubsWriting } from './stubs.ts';

const STUB_CHOICES = [
  ['action', 'Takes a second'],
  ['condition', 'An even chance'],
  ['S', 'Succeeds'],
  ['F', 'Fails'],
] as const;

function Keep({ name, onKeep }: { name: string; onKeep: () => void }): ReactElement {
  return (
    <button
      type="button"
      className="button"
      aria-label={`Keep ${name}`}
      title="Save the choice beside this in the project"
      onClick={oncePerDoubleClick(onKeep)}
    >
      Keep
    </button>
  );
}

/** Keeping the assumed choice and making another are the same edit. */
function Choices({ assumption }: { assumption: Assumption }): ReactElement | null {
  const [project, dialect] = [useProject(), useDialect()];
  const { name } = assumption;
  const choice = <Value extends string>(
    label: string,
    value: Value,
    options: readonly (readonly [Value, string])[],
    choose: (value: Value) => void,
  ): ReactElement => (
    <>
      <Select label={label} value={value} options={options} onChange={choose} />
      <Keep name={name} onKeep={() => choose(value)} />
    </>
  );
  const field = (label: string, value: Json, fix: (value: Json) => void): ReactElement => (
    <>
      <TextField code label={label} value={formatValue(value)} onCommit={(text) => fix(parseValue(text))} />
      <Keep name={name} onKeep={() => fix(value)} />
    </>
  );
  switch (assumption.kind) {
    case 'entry': {
      const trees = project.trees.map((tree) => [tree.name, tree.name] as const);
      return choice('Entry', name, trees, (entry) => edit((edited) => ({ ...edited, entry })));
    }
    case 'standIn': {
      const types = standInsFor(project, dialect, name).map(({ type, title }) => [type, title] as const);
      return choice(`What ${name} acts like`, assumption.type, types, (type) =>
        changeBehaviour({ task: name, kind: 'actsLike', type }),
      );
    }
    case 'stub':
      return choice<keyof typeof STUBS>(`Stub for ${name}`, assumption.role, STUB_CHOICES, (stub) =>
        changeBehaviour({ task: name, ...STUBS[stub] }),
      );
    case 'task':
      return choice(`Kind of ${name}`, assumption.role, ROLES, (role) => declareRole(name, role));
    case 'event':
    case 'team':
      return null;
    case 'write':
      return field(`Value written to ${name}`, assumption.value, (value) =>
        keepBehaviours(stubsWriting(assumption.writers, { key: name, value })),
      );
    case 'key':
      return field(`Starting value of ${name}`, assumption.supplied.values[0]!, (value) =>
        editOrThrow((edited) => declareKey(edited, name, value)),
      );
  }
}

export default function Assumptions(): ReactElement {
  const assumptions = assumptionsOf(useProject());
  const [query, setQuery] = useState('');
  if (assumptions.length === 0) return <Empty>The autopilot has assumed nothing.</Empty>;
  const shown = assumptions.filter(({ name, text }) =>
    `${name} ${text}`.toLowerCase().includes(query.trim().toLowerCase()),
  );
  return (
    <Filtered label="Filter the assumptions" query={query} onQuery={setQuery}>
      <ul className="list">
        <Windowed as="li" items={shown}>
          {(run) =>
            run.map((assumption) => {
              const { name, text, node } = assumption;
              return (
                <li key={`${name} ${text}`} className="assumption">
                  <button
                    type="button"
                    className="list-row"
                    title={`${name} ${text}`}
                    onClick={() => goToNode(node)}
                  >
                    <span className="list-title">
                      <strong>{name}</strong> {text}
                    </span>
                  </button>
                  <Choices assumption={assumption} />
                </li>
              );
            })
          }
        </Windowed>
      </ul>
    </Filtered>
  );
}
