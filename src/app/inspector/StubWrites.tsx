import type { ReactElement } from 'react';
import { patched } from '../../model/edits/update.ts';
import { Refusal } from '../../model/problem.ts';
import type { StubWrite, TaskBehaviour } from '../../model/task-behaviour.ts';
import { usesOfTask } from '../../model/tasks.ts';
import { useDialect, useProject } from '../common/hooks.ts';
import { splitAssignment } from '../session/argument-text.ts';
import { changeBehaviour } from '../session/run/stubs.ts';
import { formatValue, parseValue } from '../session/value-text.ts';
import { TextField } from '../ui/TextField.tsx';

type Target = { port: string } | { key: string };

const labelOf = (target: Target): string => ('port' in target ? `port ${target.port}` : `key ${target.key}`);

/** A field for each output port and each key that the stub writes. An empty one writes nothing. */
export default function StubWrites({ stub }: { stub: TaskBehaviour }): ReactElement | false {
  const [project, dialect, { writes = [] }] = [useProject(), useDialect(), stub];
  const { outputPortsOf } = dialect;
  const ports = usesOfTask(project, dialect, stub.task)
    .filter(({ node }) => node.id === (stub.node ?? node.id))
    .flatMap(({ node }) => outputPortsOf?.(project, node) ?? []);
  const targets = new Map<string, Target | StubWrite>(
    [...ports.map((port) => ({ port })), ...writes].map((target) => [labelOf(target), target]),
  );
  function setWrite(target: Target, text: string): void {
    const place = writes.findIndex((write) => labelOf(write) === labelOf(target));
    const typed = text.trim() === '' ? [] : [{ ...target, value: parseValue(text) }];
    const changed = writes.toSpliced(place < 0 ? writes.length : place, 1, ...typed);
    changeBehaviour(patched(stub, { writes: changed.length > 0 ? changed : undefined }));
  }
  function addWrite(text: string): void {
    if (text.trim() === '') return;
    const [key, value] = splitAssignment(text);
    if (!key || !value?.trim()) throw new Refusal('Give a key and its value, as in ammo = 6.');
    setWrite({ key }, value);
  }
  return (
    (targets.size > 0 || !outputPortsOf) && (
      <>
        <span className="muted">As it succeeds, it writes:</span>
        {[...targets].map(([label, target]) => (
          <div key={label} className="port">
            <span className="port-name">
              <span className="list-title">{'port' in target ? target.port : target.key}</span>
            </span>
            <TextField
              code
              label={`Value written to ${label}`}
              value={'value' in target ? formatValue(target.value) : ''}
              placeholder="nothing"
              onCommit={(text) => setWrite(target, text)}
            />
          </div>
        ))}
        {!outputPortsOf && (
          <TextField label="New write" value="" placeholder="Add a write: ammo = 6" onCommit={addWrite} />
        )}
      </>
    )
  );
}
