// The fields that the rows of a scenario share.
import { type ReactElement, useState } from 'react';
import { referTo, resolve } from '../../debugger/scenarios/references.ts';
import { patched } from '../../model/edits/update.ts';
import { memoByIdentity } from '../../model/memo.ts';
import { mentionOf } from '../../model/mention.ts';
import { Refusal } from '../../model/problem.ts';
import type { NodeReference } from '../../model/scenario.ts';
import { type TaskBehaviour, subjectAndWrites } from '../../model/task-behaviour.ts';
import { type RunSetup, tasksInSetup } from '../../simulation/run-setup.ts';
import { Select } from '../ui/Select.tsx';
import { TextField } from '../ui/TextField.tsx';

export interface FieldProps<Value> {
  setup: RunSetup;
  value: Value;
  onChange: (value: Value) => void;
}

/** By run-wide index. Nodes that would read the same are numbered. */
const nodeOptions = memoByIdentity((setup: RunSetup) => {
  const counts = new Map<string, number>();
  return setup.agents.flatMap(({ name, outline, offset }) =>
    outline.map(({ index, node, tree }) => {
      const text = `${setup.agents.length > 1 ? `${name}: ` : ''}${mentionOf(node, setup.dialect)} in ${tree.name}`;
      const count = (counts.get(text) ?? 0) + 1;
      counts.set(text, count);
      return [index + offset, count > 1 ? `${text} (${count})` : text] as const;
    }),
  );
});

/** The item, about another node. */
function retargeted<Item extends NodeReference>(item: Item, setup: RunSetup, node: number): Item {
  const { agent: _agent, via: _via, ...rest } = item;
  return { ...rest, ...referTo(setup, node) } as Item;
}

export function NodeField<Item extends NodeReference>({
  setup,
  value,
  onChange,
}: FieldProps<Item>): ReactElement {
  // A large tree has many options, so a row lists them only once the pointer or the focus reaches it.
  const [isNear, setNear] = useState(false);
  const [node = -1] = resolve(setup, value);
  const all = nodeOptions(setup);
  const options = [
    ...(node < 0 ? [[-1, 'A node that is gone'] as const] : []),
    ...(isNear ? all : all.slice(node, node + 1)),
  ];
  return (
    <span className="scenario-node" onPointerEnter={() => setNear(true)} onFocus={() => setNear(true)}>
      <Select
        label="Node"
        value={node}
        options={options}
        onChange={(chosen) => chosen >= 0 && onChange(retargeted(value, setup, chosen))}
      />
    </span>
  );
}

function named(names: readonly string[], chosen: string): (readonly [string, string])[] {
  return [...new Set([...names, chosen])].map((name) => [name, name]);
}

/** Shown only where there is a choice to make. */
export function AgentField({ setup, value, onChange }: FieldProps<string | undefined>): ReactElement | null {
  const agent = value ?? setup.agents[0]!.id;
  const options = named(
    setup.agents.map(({ id }) => id),
    agent,
  );
  return options.length > 1 ? (
    <Select label="Agent" value={agent} options={options} onChange={onChange} />
  ) : null;
}

function describeStub(stub: TaskBehaviour): string {
  if (stub.kind === 'timed') return `${stub.result === 'S' ? 'Succeeds' : 'Fails'} after ${stub.seconds} s`;
  if (stub.kind === 'chance') return `Succeeds with a chance of ${stub.chance}`;
  if (stub.kind === 'expression') return `Succeeds if ${stub.expression}`;
  if (stub.kind === 'world') return `Acts as ${stub.action}`;
  return stub.kind === 'code' ? 'Runs code' : 'Letters R, S and F';
}

export function StubFields({ setup, value, onChange }: FieldProps<TaskBehaviour>): ReactElement {
  function setResults(text: string): void {
    const results = text.normalize('NFKC').trim().toUpperCase();
    if (!/^[RSF]+$/.test(results)) throw new Refusal('Results are the letters R, S and F, such as RRS.');
    onChange({ ...subjectAndWrites(value), kind: 'pattern', results });
  }
  return (
    <>
      <Select
        label="Task"
        value={value.task}
        options={named(tasksInSetup(setup), value.task)}
        onChange={(task) => onChange(patched(value, { task, node: undefined, writes: undefined }))}
      />
      {value.node && <span className="muted">one use</span>}
      <TextField
        code
        label="Results"
        value={value.kind === 'pattern' ? value.results : ''}
        placeholder={describeStub(value)}
        onCommit={setResults}
      />
    </>
  );
}
