import type { ReactElement, ReactNode } from 'react';
import { isComposing } from './keys.ts';
import { oneTabStop } from './one-tab-stop.ts';

interface FilteredProps {
  label: string;
  placeholder?: string;
  query: string;
  onQuery: (query: string) => void;
  onEnter?: () => void;
  children: ReactNode;
}

/** A search box above whatever it filters, which scrolls. */
export function Filtered({
  label,
  placeholder = label,
  query,
  onQuery,
  onEnter,
  children,
}: FilteredProps): ReactElement {
  return (
    <div className="filtered">
      <input
        className="input"
        type="search"
        aria-label={label}
        placeholder={placeholder}
        spellCheck={false}
        value={query}
        onChange={({ target }) => onQuery(target.value)}
        onKeyDown={(event) => event.key === 'Enter' && !isComposing(event.nativeEvent) && onEnter?.()}
      />
      <div ref={oneTabStop} className="scroller">
        {children}
      </div>
    </div>
  );
}
