import { type ReactElement, useState } from 'react';
import { setNodeFields } from '../../model/edits/update.ts';
import { type Port, type PortValue, portValue, withPort } from '../../model/ports.ts';
import { Refusal } from '../../model/problem.ts';
import type { TreeNode } from '../../model/project.ts';
import { useDialect, useProject } from '../common/hooks.ts';
import { attempt, editOrThrow } from '../session/editor.ts';
import { Section } from '../ui/Section.tsx';
import { Select } from '../ui/Select.tsx';
import { TextField } from '../ui/TextField.tsx';
import { wordsFor } from './words.ts';

type SetPort = (name: string, value: string | undefined) => void;

const DIRECTION_SIGNS = { in: '', out: 'output', inout: 'in and out' } as const;

/** An empty field leaves the port unset, so that nothing is written that the user did not ask for. */
function PortField({
  port,
  value,
  set,
}: {
  port: Port;
  value: string | undefined;
  set: SetPort;
}): ReactElement {
  const { name, choices, description, direction, type, notation } = port;
  const show = (text: string | undefined): string | undefined => text && (notation?.show(text) ?? text);
  const fallback = choices?.find(([choice]) => choice === port.default)?.[1] ?? show(port.default);
  const isChoice = choices && (value === undefined || choices.some(([choice]) => choice === value));
  return (
    <div className="port" title={description}>
      <span className="port-name">
        <span className="list-title">{name}</span>
        <span className="list-note">
          {[direction && DIRECTION_SIGNS[direction], type].filter(Boolean).join(' · ')}
        </span>
      </span>
      {isChoice ? (
        <Select
          label={name}
          value={value ?? ''}
          options={[['', fallback ? `Default: ${fallback}` : 'Not set'], ...choices]}
          onChange={(next) => attempt(() => set(name, next || undefined))}
        />
      ) : (
        <TextField
          code
          label={name}
          value={show(value) ?? ''}
          placeholder={show(value) === '' ? 'empty' : fallback}
          onCommit={(text) =>
            text !== show(value) && set(name, text ? (notation?.read(text) ?? text) : undefined)
          }
        />
      )}
    </div>
  );
}

export function PortFields({
  ports,
  values,
  set,
}: {
  ports: readonly Port[];
  values: readonly PortValue[] | undefined;
  set: SetPort;
}): ReactElement[] {
  return ports.map((port) => (
    <PortField key={port.name} port={port} value={portValue(values, port.name)} set={set} />
  ));
}

/** The named values of a node, in a dialect that has such: those it can have, and any others that it does have. */
export function Ports({ node }: { node: TreeNode }): ReactElement | undefined {
  const project = useProject();
  const dialect = useDialect();
  const words = wordsFor(dialect.nodeTypes.get(node.type));
  const known = dialect.portsOf?.(project, node);
  // Those that were set when the node was chosen come first. A field must not move while it is typed in.
  const [setAtFirst] = useState(() => new Set(node.ports?.flatMap(({ name, value }) => (value ? name : []))));
  if (!known) return undefined;
  const unknown = node.ports?.filter(({ name }) => !known.some((port) => port.name === name)) ?? [];
  const ports: Port[] = [...known, ...unknown.map(({ name }) => ({ name }))].toSorted(
    (one, other) => Number(setAtFirst.has(other.name)) - Number(setAtFirst.has(one.name)),
  );
  const inGroup = (wanted: string | undefined): Port[] => ports.filter(({ group }) => group === wanted);
  const set: SetPort = (name, value) => {
    if (value !== portValue(node.ports, name))
      editOrThrow((current) => setNodeFields(current, node.id, { ports: withPort(node.ports, name, value) }));
  };
  function add(text: string): void {
    const [, name, value] = /^\s*([^=]*?)\s*=\s*(.+?)\s*$/.exec(text) ?? [];
    if (name && value) set(name, value);
    else if (text.trim() !== '') throw new Refusal('Write it as name = value.');
  }
  return (
    <Section title={words.ports} className="arguments">
      <PortFields ports={inGroup(undefined)} values={node.ports} set={set} />
      <TextField code label={`Another ${words.port}`} value="" placeholder="name = value" onCommit={add} />
      {[...new Set(ports.flatMap(({ group }) => group ?? []))].map((group) => (
        <details
          key={group}
          className="port-group"
          open={inGroup(group).some(({ name }) => portValue(node.ports, name) !== undefined)}
        >
          <summary>{group}</summary>
          <PortFields ports={inGroup(group)} values={node.ports} set={set} />
        </details>
      ))}
    </Section>
  );
}
