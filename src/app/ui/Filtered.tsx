import type { ReactElement, ReactNode } from 'react';
import { isComposing } from './keys.ts';
import { oneTabStop } from './one-tab-stop.ts';

interface FilteredProps {
  label: string;
  placeholder?: string;
  query: string;
  onQuery: (query: string) => void;
  onEnter?: () => void;
  /** The search box takes the focus when it appears. */
  hasFocus?: boolean;
  children: ReactNode;
}

/** A search box above whatever it filters, which scrolls. */
export function Filtered({
  label,
  placeholder = label,
  query,
  onQuery,
  onEnter,
  hasFocus,
  children,
}: FilteredProps): ReactElement {
  return (
    <div className="filtered">
      <input
        className="input"
        type="search"
        autoFocus={hasFocus}
        aria-label={label}
        placeholder={placeholder}
        spellCheck={false}
        value={query}
        onChange={({ target }) => onQuery(target.value)}
        onKeyDown={(event) => {
          if (isComposing(event.nativeEvent)) return;
          if (event.key === 'Enter') onEnter?.();
          if (event.key !== 'ArrowDown') return;
          event.preventDefault();
          event.currentTarget.parentElement!.querySelector<HTMLElement>('.scroller [tabindex="0"]')?.focus();
        }}
      />
      <div ref={oneTabStop} className="scroller">
        {children}
      </div>
    </div>
  );
}
