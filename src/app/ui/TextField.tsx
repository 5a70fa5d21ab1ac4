import {
  type KeyboardEvent,
  type ReactElement,
  createContext,
  use,
  useEffectEvent,
  useId,
  useLayoutEffect,
  useRef,
  useState,
} from 'react';
import { Refusal } from '../../model/problem.ts';
import { focusCanvas, isComposing } from './keys.ts';

/** A field that has the focus. */
interface Typing {
  readonly input: HTMLInputElement | HTMLTextAreaElement;
  /** Its text when it got the focus. */
  readonly focusedWith: string;
  readonly text: string;
  readonly isRefused: boolean;
  /** Replaces the text, as if it had been typed. */
  readonly type: (text: string) => void;
}

export const TypingContext = createContext<Typing | undefined>(undefined);

export interface TextFieldProps {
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
  /** Shown while it has the focus, inside a `TypingContext`. */
  whileFocused?: ReactElement;
}

/** What the page hears from all its text fields. */
export interface FieldEvents {
  /** The user has finished with a field. */
  readonly onFinish?: () => void;
  /** A field has gone while it held text that was refused. */
  readonly onDiscard?: (label: string, text: string, reason: string) => void;
}

export const FieldContext = createContext<FieldEvents>({});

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
  whileFocused,
}: TextFieldProps): ReactElement {
  const [draft, setDraft] = useState<string>();
  const [refusal, setRefusal] = useState<string>();
  const [focus, setFocus] = useState<Pick<Typing, 'input' | 'focusedWith'>>();
  const id = useId();
  const events = use(FieldContext);
  /** Typed text that `onCommit` has not had yet. Unlike state, it is up to date within one event. */
  const pending = useRef<string>(undefined);

  /** Gives the reason if the text is refused. */
  function commit(text: string): string | undefined {
    pending.current = undefined;
    try {
      onCommit(text);
      setRefusal(undefined);
      return undefined;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      setRefusal(error.message);
      return error.message;
    }
  }

  function type(text: string): void {
    setDraft((pending.current = text));
    if (live) commit(text);
  }

  /** Gives the reason if the field still holds text that is refused. */
  function finish(): string | undefined {
    const reason = pending.current === undefined ? refusal : commit(pending.current);
    if (!reason) setDraft(undefined);
    events.onFinish?.();
    return reason;
  }

  // A field that is taken off the page, as when another node is selected, gets no blur event.
  const onRemoval = useEffectEvent(() => {
    const reason = draft !== undefined && finish();
    if (reason) events.onDiscard?.(label, draft, reason);
  });
  useLayoutEffect(() => () => onRemoval(), []);

  function onKeyDown(event: KeyboardEvent): void {
    if (isComposing(event.nativeEvent)) return;
    if (event.key === 'Enter' && !multiline) {
      if (refusal) pending.current = draft;
      finish();
    }
    if (event.key !== 'Escape') return;
    pending.current = undefined;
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
        onChange={({ target }) => type(target.value)}
        onFocus={whileFocused && (({ target }) => setFocus({ input: target, focusedWith: target.value }))}
        onBlur={() => {
          setFocus(undefined);
          finish();
        }}
        onKeyDown={onKeyDown}
      />
      {focus && (
        <TypingContext value={{ ...focus, text: draft ?? value, isRefused: !!refusal, type }}>
          {whileFocused}
        </TypingContext>
      )}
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
