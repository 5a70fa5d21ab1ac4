import { Command } from 'cmdk';
import { type KeyboardEvent, type ReactElement, type ReactNode, useState } from 'react';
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

/** A search box over a list of choices. */
export function Chooser({ label, placeholder, search, acceptsTab }: ChooserProps): ReactElement {
  const [query, setQuery] = useState('');
  const [moved, setMoved] = useState<number>(0);
  const found = search(query.trim());
  const choices = found.slice(0, MOST_SHOWN);
  const active = choices[moved] ?? choices[0];

  // Handled here, not by the list, so that a key that follows typing at once chooses from what was typed.
  function onKeyDown(event: KeyboardEvent): void {
    if (isComposing(event.nativeEvent) || !(event.key === 'Enter' || (acceptsTab && event.key === 'Tab')))
      return;
    event.preventDefault();
    active?.choose(event.key === 'Tab' ? event : undefined);
  }

  return (
    <Command
      className="chooser"
      label={label}
      shouldFilter={false}
      loop
      vimBindings={false}
      value={String(moved)}
      onValueChange={(value) => setMoved(Number(value))}
      onKeyDown={onKeyDown}
    >
      <Command.Input
        autoFocus
        className="chooser-input"
        placeholder={placeholder}
        value={query}
        onValueChange={(text) => {
          setQuery(text);
          setMoved(0);
        }}
      />
      <Command.List className="chooser-list" label={label}>
        {choices.map(({ id, content, choose }, position) => (
          <Command.Item
            key={`${position} ${id}`}
            value={String(position)}
            className="menu-item"
            onSelect={() => choose()}
          >
            {content}
          </Command.Item>
        ))}
      </Command.List>
      {found.length === 0 && <p className="empty">Nothing matches.</p>}
      {found.length > MOST_SHOWN && query !== '' && (
        <p className="chooser-help">
          The first {MOST_SHOWN} of {found.length}. Type more to narrow it.
        </p>
      )}
      {active?.help && <p className="chooser-help">{active.help}</p>}
    </Command>
  );
}
