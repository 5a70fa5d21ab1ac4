import type { ReactElement } from 'react';
import { Icon } from '../ui/Icon.tsx';
import type { CatalogueEntry } from './catalogue.ts';
import './entry-label.css';

interface EntryLabelProps {
  entry: CatalogueEntry;
  /** Stands beside the title of a node that has no other name. */
  note?: string;
}

/** The inside of a row in the palette or the add search. Only the title names the row, whose help says the rest. */
export function EntryLabel({ entry, note }: EntryLabelProps): ReactElement {
  const { icon, title, type, difference } = entry;
  const aside = type.aliases?.[0] ?? note;
  return (
    <>
      <Icon name={icon} size={14} />
      <span className="entry-label">
        <span className="entry-names">
          <span className="entry-title">{title}</span>
          {aside && (
            <span className="entry-note" aria-hidden>
              {aside}
            </span>
          )}
        </span>
        {difference && (
          <span className="entry-note" aria-hidden>
            {difference}
          </span>
        )}
      </span>
    </>
  );
}
