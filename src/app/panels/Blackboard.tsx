import type { ReactElement } from 'react';
import type { BoardEntry } from '../../debugger/frame.ts';
import { declareKey, removeKey } from '../../model/edits/simulation.ts';
import { Refusal } from '../../model/problem.ts';
import type { KeyDeclaration } from '../../model/project.ts';
import { changeRun } from '../run/controls.ts';
import { watchedAgent } from '../run/marks.ts';
import { tickOf, useRun } from '../run/run-store.ts';
import { useSampledRevision } from '../run/sampled-revision.ts';
import { edit, editOrThrow, useEditor } from '../state/editor.ts';
import { inspect } from '../state/inspected.ts';
import { IconButton } from '../ui/Button.tsx';
import { TextField } from '../ui/TextField.tsx';
import { formatValue, parseValue } from './value-text.ts';

interface KeyRowProps {
  name: string;
  declared: KeyDeclaration | undefined;
  entry: BoardEntry | undefined;
  tick: number;
}

function KeyRow({ name, declared, entry, tick }: KeyRowProps): ReactElement {
  const setStart = (text: string): void =>
    editOrThrow((project) => declareKey(project, name, parseValue(text)));
  const setNow = (text: string): void =>
    changeRun({ kind: 'write', agent: watchedAgent()?.position ?? 0, key: name, value: parseValue(text) });
  const start = declared ? formatValue(declared.value) : '';
  return (
    <tr data-changed={tick > 0 && entry?.tick === tick ? '' : undefined}>
      <th scope="row">
        <button
          type="button"
          className="link"
          title={`Show the uses of ${name}`}
          onClick={() => inspect({ kind: 'key', name })}
        >
          {name}
        </button>
      </th>
      <td>
        <TextField
          code
          label={`Value of ${name}`}
          value={tick > 0 ? formatValue(entry?.value) : start}
          onCommit={tick > 0 ? setNow : setStart}
        />
      </td>
      <td>
        <TextField
          code
          label={`Start of ${name}`}
          value={start}
          placeholder="not declared"
          onCommit={setStart}
        />
      </td>
      <td className="actions">
        {declared && (
          <IconButton
            icon="trash"
            label={`Remove ${name}`}
            onClick={() => edit((project) => removeKey(project, name))}
          />
        )}
      </td>
    </tr>
  );
}

function addKey(text: string): void {
  const key = text.trim();
  if (key === '') return;
  editOrThrow((project) => {
    if (project.blackboard.some((entry) => entry.key === key))
      throw new Refusal(`There is already a key named "${key}".`);
    return declareKey(project, key, null);
  });
}

export function Blackboard(): ReactElement {
  useSampledRevision();
  useEditor(({ view }) => view);
  const declarations = useEditor(({ document }) => document.project.blackboard);
  const run = useRun.getState();
  const board = run.session?.playhead.frame.boards[watchedAgent()?.position ?? 0];
  const names = new Set([...declarations.map(({ key }) => key), ...(board?.keys() ?? [])]);
  return (
    <table className="table blackboard">
      <thead>
        <tr>
          <th scope="col">Key</th>
          <th scope="col">
            Value now
            {(run.session?.playhead.frame.boards.length ?? 0) > 1 && ` for ${watchedAgent()?.member.name}`}
          </th>
          <th scope="col">Starts as</th>
          <td className="actions" />
        </tr>
      </thead>
      <tbody>
        {[...names].map((name) => (
          <KeyRow
            key={name}
            name={name}
            declared={declarations.find(({ key }) => key === name)}
            entry={board?.get(name)}
            tick={tickOf(run)}
          />
        ))}
        <tr>
          <td>
            <TextField label="New key" value="" placeholder="Add a key…" onCommit={addKey} />
          </td>
          <td colSpan={3} className="muted">
            {names.size === 0 && 'The blackboard is the memory that a tree’s nodes share.'}
          </td>
        </tr>
      </tbody>
    </table>
  );
}
