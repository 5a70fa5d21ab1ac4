import { type KeyboardEvent, type ReactElement, type ReactNode, useEffect, useId, useState } from 'react';
import { isComposing } from './keys.ts';

export interface Choice {
  readonly id: string;
  readonly content: ReactNode;
  /** Shown below the list while this choice is highlighted. */
  readonly help?: string;
  /** `key` is the key that chose it, where that was not Enter or a click. */
  readonly choose: (key?: KeyboardEvent) => void;
}

interface ChooserProps {
  label: string;
  placeholder: string;
  /** Best first. The first is highlighted, so typing a few letters and Enter is enough. */
  search: (query: string) => readonly Choice[];
  /** Tab chooses too. */
  acceptsTab?: boolean;
}

const MOST_SHOWN = 80;
const STEPS: Readonly<Record<string, number>> = { ArrowDown: 1, ArrowUp: -1 };

/** A search box over a list of choices. */
export function Chooser({ label, placeholder, search, acceptsTab }: ChooserProps): ReactElement {
  const [query, setQuery] = useState('');
  const [moved, setMoved] = useState<number>(0);
  const found = search(query.trim());
  const choices = found.slice(0, MOST_SHOWN);
  const current = moved < choices.length ? moved : 0;
  const active = choices[current];
  const list = useId();
  const activeId = `${list}-${current}`;
  useEffect(() => {
    document.getElementById(activeId)?.scrollIntoView({ block: 'nearest' });
  }, [activeId, query]);

  function onKeyDown(event: KeyboardEvent): void {
    if (isComposing(event.nativeEvent)) return;
    const step = STEPS[event.key];
    if (step) setMoved((current + step + choices.length) % Math.max(1, choices.length));
    else if (event.key === 'Enter') active?.choose();
    else if (event.key === 'Tab' && acceptsTab) active?.choose(event);
    else return;
    event.preventDefault();
  }

  return (
    <div className="chooser">
      <input
        autoFocus
        className="chooser-input"
        role="combobox"
        aria-label={label}
        aria-autocomplete="list"
        aria-expanded
        aria-controls={list}
        aria-activedescendant={active && activeId}
        autoComplete="off"
        spellCheck={false}
        placeholder={placeholder}
        value={query}
        onChange={({ target }) => {
          setQuery(target.value);
          setMoved(0);
        }}
        onKeyDown={onKeyDown}
      />
      <div
        id={list}
        className="chooser-list"
        role="listbox"
        aria-label={label}
        tabIndex={-1}
        onMouseDown={(event) => event.preventDefault()}
      >
        {choices.map(({ id, content, choose }, position) => (
          <div
            key={`${position} ${id}`}
            id={`${list}-${position}`}
            className="menu-item"
            role="option"
            aria-selected={position === current}
            onPointerMove={() => setMoved(position)}
            onClick={() => choose()}
          >
            {content}
          </div>
        ))}
      </div>
      {found.length === 0 && <p className="empty">Nothing matches.</p>}
      {found.length > MOST_SHOWN && query !== '' && (
        <p className="chooser-help">
          The first {MOST_SHOWN} of {found.length}. Type more to narrow it.
        </p>
      )}
      {active?.help && <p className="chooser-help">{active.help}</p>}
    </div>
  );
}
