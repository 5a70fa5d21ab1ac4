import { Fragment, type ReactElement } from 'react';
import type { BoardEntry } from '../../debugger/frame.ts';
import { SCOPE_SEPARATOR } from '../../engine/blackboard.ts';
import { declareKey, removeKey } from '../../model/edits/simulation.ts';
import { Refusal } from '../../model/problem.ts';
import type { KeyDeclaration } from '../../model/project.ts';
import { useBreakpoints, useEditor, useSampledRevision } from '../common/hooks.ts';
import { TickLink } from '../common/RunLinks.tsx';
import { splitAssignment } from '../session/argument-text.ts';
import { edit, editOrThrow } from '../session/editor.ts';
import { inspect } from '../session/inspected.ts';
import { toggleKeyBreakpoint } from '../session/run/breakpoints.ts';
import { changeRun } from '../session/run/controls.ts';
import { watchedAgent } from '../session/run/marks.ts';
import { runStore, tickOf } from '../session/run/run-store.ts';
import { formatValue, parseValue } from '../session/value-text.ts';
import { IconButton } from '../ui/Button.tsx';
import { TextField } from '../ui/TextField.tsx';
import { Writer } from './KeyHistory.tsx';

interface KeyRowProps {
  name: string;
  declared: KeyDeclaration | undefined;
  entry: BoardEntry | undefined;
  tick: number;
}

/** Empty for the top blackboard. */
function scopeOf(key: string): string {
  return key.slice(0, Math.max(0, key.lastIndexOf(SCOPE_SEPARATOR)));
}

function KeyRow({ name, declared, entry, tick }: KeyRowProps): ReactElement {
  const setStart = (text: string): void =>
    editOrThrow((project) => declareKey(project, name, parseValue(text)));
  const setNow = (text: string): void =>
    changeRun({ kind: 'write', agent: watchedAgent()?.position ?? 0, key: name, value: parseValue(text) });
  const hasBreakpoint = useBreakpoints(({ breakpoints }) => breakpoints.some(({ key }) => key === name));
  const { source } = runStore.getState();
  const start = declared ? formatValue(declared.value) : '';
  return (
    <tr data-changed={tick > 0 && entry?.tick === tick ? '' : undefined}>
      <th scope="row">
        <span className="key-name">
          <button
            type="button"
            className="key-breakpoint"
            aria-label={`Break when ${name} changes`}
            title={`Break when ${name} changes`}
            aria-pressed={hasBreakpoint}
            onClick={() => toggleKeyBreakpoint(name)}
          />
          <button
            type="button"
            className="link list-title"
            title={`Show the history and uses of ${name}`}
            onClick={() => inspect({ kind: 'key', name })}
          >
            {scopeOf(name) ? name.slice(scopeOf(name).length + SCOPE_SEPARATOR.length) : name}
          </button>
        </span>
      </th>
      <td>
        <TextField
          code
          label={`Value of ${name}`}
          value={source && (entry || tick > 0) ? formatValue(entry?.value) : start}
          onCommit={source ? setNow : setStart}
        />
      </td>
      <td className="written">
        {source && !!entry?.tick && (
          <>
            <Writer stage={source.playhead.frame.stage} node={entry.writer} />,{' '}
            {entry.tick === tick ? (
              <strong>this tick</strong>
            ) : (
              <TickLink cursor={source.playhead.recording.endOf(entry.tick)} />
            )}
          </>
        )}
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

export function addKey(text: string): void {
  if (text.trim() === '') return;
  const [key, start = ''] = splitAssignment(text);
  if (key === '') throw new Refusal('Name the key first, as in health = 100.');
  editOrThrow((project) => {
    if (project.blackboard.some((entry) => entry.key === key))
      throw new Refusal(`There is already a key named "${key}".`);
    return declareKey(project, key, parseValue(start));
  });
}

export function Blackboard(): ReactElement {
  useSampledRevision();
  useEditor(({ view }) => view);
  const declarations = useEditor(({ document }) => document.project.blackboard);
  const run = runStore.getState();
  const board = run.source?.playhead.frame.boards[watchedAgent()?.position ?? 0];
  const names = new Set([...declarations.map(({ key }) => key), ...(board?.keys() ?? [])]);
  const scopes = [...new Set(['', ...[...names].map(scopeOf)])];
  return (
    <table className="table blackboard">
      <thead>
        <tr>
          <th scope="col">Key</th>
          <th scope="col">
            Value now
            {(run.source?.playhead.frame.boards.length ?? 0) > 1 && ` for ${watchedAgent()?.member.name}`}
          </th>
          <th scope="col">Last written by</th>
          <th scope="col">Starts as</th>
          <td className="actions" />
        </tr>
      </thead>
      <tbody>
        {scopes.map((scope) => (
          <Fragment key={scope}>
            {scope && (
              <tr>
                <th scope="rowgroup" colSpan={5} className="scope">
                  In {scope}
                </th>
              </tr>
            )}
            {[...names]
              .filter((name) => scopeOf(name) === scope)
              .map((name) => (
                <KeyRow
                  key={name}
                  name={name}
                  declared={declarations.find(({ key }) => key === name)}
                  entry={board?.get(name)}
                  tick={tickOf(run)}
                />
              ))}
          </Fragment>
        ))}
        <tr>
          <td>
            <TextField label="New key" value="" placeholder="Add a key: health = 100" onCommit={addKey} />
          </td>
          <td colSpan={4} className="muted">
            {names.size === 0 && 'The blackboard is the memory that a tree’s nodes share.'}
          </td>
        </tr>
      </tbody>
    </table>
  );
}
