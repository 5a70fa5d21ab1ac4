import {
  type ReactElement,
  use,
  useEffect,
  useEffectEvent,
  useId,
  useLayoutEffect,
  useRef,
  useState,
  useSyncExternalStore,
} from 'react';
import { flushSync } from 'react-dom';
import { TypingContext } from '../ui/TextField.tsx';
import { isComposing } from '../ui/keys.ts';
import { type Completion, callAround, complete, completionsAt } from './expression-completion.ts';
import { type ExpressionPlace, faultIn, scopeAt } from './expression-scope.ts';
import './expression-help.css';
import { useDialect, useEditor, useProject } from './hooks.ts';

const GAP = 4;

function onCaretMove(listener: () => void): () => void {
  addEventListener('selectionchange', listener, true);
  return () => removeEventListener('selectionchange', listener, true);
}

/** Puts the popup under the input, or above it where there is no room, and lays the underline over its text. */
function align(input: HTMLElement, popup: HTMLElement | null, underline: HTMLElement | null): void {
  if (underline) {
    const { font, paddingLeft, height } = getComputedStyle(input);
    Object.assign(underline.style, {
      font,
      lineHeight: height,
      marginInline: paddingLeft,
      top: `${input.offsetTop}px`,
    });
    underline.scrollLeft = input.scrollLeft;
  }
  if (!popup) return;
  // The top layer is clear of the panel's or the dialog's clipping.
  popup.togglePopover(true);
  const { left, top, bottom } = input.parentElement!.getBoundingClientRect();
  const fitsBelow = bottom + GAP + popup.offsetHeight <= innerHeight;
  popup.style.top = `${fitsBelow ? bottom + GAP : top - GAP - popup.offsetHeight}px`;
  popup.style.left = `${Math.max(0, Math.min(left, innerWidth - popup.offsetWidth - GAP))}px`;
}

/** The list of completions, the signature and the fault, for the input that has the focus. */
export default function ExpressionHelp({ place }: { place: ExpressionPlace }): ReactElement {
  const { input, focusedWith, text, isRefused, type } = use(TypingContext)!;
  const selected = useEditor(({ selection }) => selection[0]);
  const scope = scopeAt(useProject(), useDialect(), place.parameter ? { ...place, node: selected } : place);
  const id = useId();
  const [popup, underline] = [useRef<HTMLDivElement>(null), useRef<HTMLSpanElement>(null)];
  const caret = useSyncExternalStore(onCaretMove, () => input.selectionStart ?? 0);
  // The list belongs to one text: any other opens it afresh, unless it is the one that the field began with.
  const [list, setList] = useState({ text: focusedWith, isShut: true, isAsked: false, active: -1 });
  const { isShut, isAsked, active } =
    list.text === text ? list : { isShut: false, isAsked: false, active: -1 };

  const completions = completionsAt(text, caret, scope, isAsked);
  const options = isShut ? [] : completions.options;
  const fault = options.length > 0 ? undefined : faultIn(text, scope);
  const message = isRefused ? undefined : fault?.message;
  const call = isShut && !fault ? undefined : callAround(text, caret, scope);

  function accept(option: Completion): void {
    const [next, at] = complete(text, completions, option);
    flushSync(() => type(next));
    input.setSelectionRange(at, at);
    setList({ text: next, isShut: !option.opens, isAsked: false, active: -1 });
  }

  /** Gives whether the key was the list's. Enter takes only an option that was moved to, so a new name can be typed. */
  function press({ key, ctrlKey, shiftKey }: KeyboardEvent): boolean {
    const count = options.length;
    if (count === 0) {
      const asks = key === 'ArrowDown' || (key === ' ' && ctrlKey);
      if (asks || key === 'Enter') setList({ text, isShut: !asks, isAsked: asks, active: 0 });
      return asks;
    }
    const chosen =
      key === 'Tab' && !shiftKey ? options[Math.max(active, 0)] : key === 'Enter' && options[active];
    const moved =
      key === 'ArrowDown' ? (active + 1) % count : key === 'ArrowUp' ? (active > 0 ? active : count) - 1 : -1;
    if (chosen) accept(chosen);
    else if (moved >= 0) setList({ text, isShut, isAsked, active: moved });
    else if (/^(Escape|Enter|ArrowLeft|ArrowRight|Home|End)$/.test(key))
      setList({ text, isShut: true, isAsked: false, active: -1 });
    return !!chosen || moved >= 0 || key === 'Escape';
  }

  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    if (event.target !== input || isComposing(event) || !press(event)) return;
    event.preventDefault();
    event.stopPropagation();
  });
  const follow = useEffectEvent(() => align(input, popup.current, underline.current));
  useEffect(() => {
    const stopper = new AbortController();
    const listening = { capture: true, signal: stopper.signal };
    // A dialog hears Escape at the document, and the list must come first.
    addEventListener('keydown', (event) => onKeyDown(event), listening);
    for (const name of ['scroll', 'resize']) addEventListener(name, () => follow(), listening);
    return () => stopper.abort();
  }, []);

  useLayoutEffect(() => {
    follow();
    const activeId = options[active] && `${id}-${active}`;
    if (activeId) document.getElementById(activeId)?.scrollIntoView({ block: 'nearest' });
    const attributes = Object.entries({
      'aria-autocomplete': 'list',
      'aria-controls': options.length > 0 && id,
      'aria-activedescendant': activeId,
    });
    for (const [name, value] of attributes) if (value) input.setAttribute(name, value);
    return () => attributes.forEach(([name]) => input.removeAttribute(name));
  });

  return (
    <>
      {fault && (
        <span ref={underline} className="expression-underline" aria-hidden>
          {text.slice(0, fault.from)}
          <u>{text.slice(fault.from, fault.to)}</u>
          {text.slice(fault.to)}
        </span>
      )}
      <div
        ref={popup}
        popover="manual"
        className="expression-popup"
        onMouseDown={(event) => event.preventDefault()}
      >
        {options.length > 0 && (
          <div id={id} role="listbox" aria-label="Completions" tabIndex={-1}>
            {options.map((option, at) => (
              <div
                key={option.label}
                id={`${id}-${at}`}
                role="option"
                aria-selected={at === active}
                className="menu-item"
                onClick={() => accept(option)}
              >
                <code>{option.label}</code>
                <span className="muted">{option.detail}</span>
                {at === Math.max(active, 0) && <kbd aria-hidden>Tab</kbd>}
                {option.description && <small>{option.description}</small>}
              </div>
            ))}
          </div>
        )}
        {call && (
          <p>
            <code>{call.label}</code> <span className="muted">{call.description}</span>
          </p>
        )}
        <div aria-live="polite">{message && <p className="field-error">{message}</p>}</div>
      </div>
    </>
  );
}
