import { type KeyboardEvent, type ReactElement, useId, useState } from 'react';
import { Refusal } from '../../model/problem.ts';
import { endGesture } from '../session/editor.ts';
import { focusCanvas, isComposing } from './keys.ts';

interface TextFieldProps {
  label: string;
  value: string;
  /** Throw a `Refusal` to have its message shown under the field. */
  onCommit: (text: string) => void;
  /** Commits on every keystroke, not only on Enter and on leaving. */
  live?: boolean;
  multiline?: boolean;
  code?: boolean;
  placeholder?: string;
  suggestions?: readonly string[];
}

/** Keeps what the user is typing apart from the value, so that half-typed and refused text is not lost. */
export function TextField({
  label,
  value,
  onCommit,
  live,
  multiline,
  code,
  placeholder,
  suggestions,
}: TextFieldProps): ReactElement {
  const [draft, setDraft] = useState<string>();
  const [refusal, setRefusal] = useState<string>();
  const id = useId();

  function commit(text: string): boolean {
    try {
      onCommit(text);
      setRefusal(undefined);
      return true;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      setRefusal(error.message);
      return false;
    }
  }

  function finish(): void {
    if (draft !== undefined && (live ? !refusal : commit(draft))) setDraft(undefined);
    endGesture();
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (isComposing(event.nativeEvent)) return;
    if (event.key === 'Enter' && !multiline) finish();
    if (event.key !== 'Escape') return;
    if (draft === undefined || (live && !refusal)) focusCanvas();
    setDraft(undefined);
    setRefusal(undefined);
  }

  const Element = multiline ? 'textarea' : 'input';
  return (
    <span className="text-field">
      <Element
        className={code ? 'input code' : 'input'}
        aria-label={label}
        aria-invalid={!!refusal}
        aria-describedby={refusal && `${id}-refusal`}
        list={suggestions && `${id}-list`}
        value={draft ?? value}
        placeholder={placeholder}
        spellCheck={false}
        autoComplete="off"
        onChange={({ target }) => {
          setDraft(target.value);
          if (live) commit(target.value);
        }}
        onBlur={finish}
        onKeyDown={onKeyDown}
      />
      {suggestions && (
        <datalist id={`${id}-list`}>
          {suggestions.map((suggestion) => (
            <option key={suggestion}>{suggestion}</option>
          ))}
        </datalist>
      )}
      {refusal && (
        <span id={`${id}-refusal`} role="alert" className="field-error">
          {refusal}
        </span>
      )}
    </span>
  );
}
