import type { ReactElement } from 'react';
import type { BoardEntry } from '../../debugger/frame.ts';
import { declareKey, removeKey } from '../../model/edits/simulation.ts';
import { updateThing } from '../../model/edits/world.ts';
import type { KeyDeclaration } from '../../model/project.ts';
import type { Character } from '../../model/world.ts';
import { useBreakpoints } from '../common/hooks.ts';
import { TickLink } from '../common/RunLinks.tsx';
import { edit, editOrThrow } from '../session/editor.ts';
import { inspect } from '../session/inspected.ts';
import { notifyError } from '../session/notices.ts';
import { toggleKeyBreakpoint } from '../session/run/breakpoints.ts';
import { changeRun } from '../session/run/controls.ts';
import { watchedAgent } from '../session/run/marks.ts';
import { isTickless, runStore, sourceCan } from '../session/run/run-store.ts';
import { formatValue, parseValue } from '../session/value-text.ts';
import { IconButton } from '../ui/Button.tsx';
import { Select } from '../ui/Select.tsx';
import { TextField } from '../ui/TextField.tsx';
import type { ListedKey } from './board-rows.ts';
import { Writer } from './KeyHistory.tsx';

interface ValueFieldProps {
  label: string;
  text: string;
  placeholder: string;
  oneOf: KeyDeclaration['oneOf'];
  onCommit: (text: string) => void;
}

interface KeyRowProps {
  row: ListedKey;
  declared: KeyDeclaration | undefined;
  /** The character whose blackboard is shown. */
  character: Character | undefined;
  entry: BoardEntry | undefined;
  tick: number;
}

/** A key with a fixed set of texts offers them. */
function ValueField({ label, text, placeholder, oneOf, onCommit }: ValueFieldProps): ReactElement {
  if (!oneOf)
    return <TextField code label={label} value={text} placeholder={placeholder} onCommit={onCommit} />;
  const options = [...new Set([...oneOf, null].map(formatValue)).add(text)];
  function choose(chosen: string): void {
    try {
      onCommit(chosen);
    } catch (error) {
      notifyError(error);
    }
  }
  return (
    <Select
      label={label}
      value={text}
      options={options.map((one) => [one, one || placeholder])}
      onChange={choose}
    />
  );
}

export function KeyRow({ row, declared, character, entry, tick }: KeyRowProps): ReactElement {
  const { key: name, shortName, fixedStart, isIdle } = row;
  const own = character?.blackboard.find(({ key }) => key === name);
  const setStart = (text: string): void =>
    editOrThrow((project) => {
      const value = parseValue(text);
      if (!character || !own) return declareKey(project, name, value);
      const blackboard = character.blackboard.map((one) => (one === own ? { ...own, value } : one));
      return updateThing(project, 'characters', project.world!.characters.indexOf(character), { blackboard });
    });
  const setNow = (text: string): void =>
    changeRun({ kind: 'write', agent: watchedAgent()?.position ?? 0, key: name, value: parseValue(text) });
  const hasBreakpoint = useBreakpoints(({ breakpoints }) => breakpoints.some(({ key }) => key === name));
  const { source } = runStore.getState();
  const start = (own ?? declared) ? formatValue((own ?? declared)!.value) : '';
  const now = entry?.value === undefined ? '' : formatValue(entry.value);
  return (
    <tr data-changed={tick > 0 && entry?.tick === tick ? '' : undefined} data-idle={isIdle ? '' : undefined}>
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
            title={declared?.description || `Show the history and uses of ${name}`}
            onClick={() => inspect({ kind: 'key', name })}
          >
            {shortName}
          </button>
          {declared?.team && (
            <span className="tag" title="The whole team shares this key">
              team
            </span>
          )}
        </span>
      </th>
      <td>
        {sourceCan(runStore.getState(), 'set') && !isTickless() ? (
          <ValueField
            oneOf={declared?.oneOf}
            label={`Value of ${name}`}
            text={source && (entry || tick > 0) ? now : start}
            placeholder="not set"
            onCommit={source ? setNow : setStart}
          />
        ) : (
          <code className="fixed-value" aria-label={`Value of ${name}`} role="note" title={now}>
            {now}
          </code>
        )}
      </td>
      <td className="written" title={source ? undefined : declared?.description}>
        {!source && declared?.description}
        {source && !!entry?.tick && isTickless() && (
          <>
            seen at <TickLink cursor={source.playhead.recording.endOf(entry.tick)} />
          </>
        )}
        {source && !!entry?.tick && !isTickless() && (
          <>
            <Writer setup={source.playhead.frame.setup} node={entry.writer} />,{' '}
            {entry.tick === tick ? (
              <strong>this tick</strong>
            ) : (
              <TickLink cursor={source.playhead.recording.endOf(entry.tick)} />
            )}
          </>
        )}
      </td>
      <td>
        {fixedStart === undefined ? (
          <ValueField
            oneOf={declared?.oneOf}
            label={`Start of ${name}`}
            text={start}
            placeholder="not declared"
            onCommit={setStart}
          />
        ) : (
          <code className="fixed-value">{formatValue(fixedStart)}</code>
        )}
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
