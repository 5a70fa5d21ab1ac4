import { type ReactElement, memo, useState } from 'react';
import { startDrag } from '../canvas/drag.ts';
import { paletteGesture } from '../canvas/gestures.ts';
import { useProject, useRun } from '../common/hooks.ts';
import { addEntry } from '../editing/adding.ts';
import { type CatalogueEntry, groupEntries, searchCatalogue } from '../editing/catalogue.ts';
import { EntryLabel } from '../editing/EntryLabel.tsx';
import { gameTasksOf } from '../session/run/run-store.ts';
import { Filtered } from '../ui/Filtered.tsx';

/** A project with thousands of tasks still has a short palette; search finds the rest. */
const MOST_PER_GROUP = 60;

const Entries = memo(function Entries({ entries }: { entries: readonly CatalogueEntry[] }): ReactElement {
  return (
    <ul className="list">
      {entries.slice(0, MOST_PER_GROUP).map((entry) => (
        <li key={entry.id}>
          <button
            type="button"
            className="list-row palette-entry"
            title={entry.description}
            onPointerDown={(event) => event.button === 0 && startDrag(event, paletteGesture(entry))}
            // Pointer clicks end the gesture above; this is for Enter and Space.
            onClick={({ detail }) => detail === 0 && addEntry(entry)}
          >
            <EntryLabel entry={entry} />
          </button>
        </li>
      ))}
      {entries.length > MOST_PER_GROUP && (
        <li className="empty">{entries.length - MOST_PER_GROUP} more: search to find them.</li>
      )}
    </ul>
  );
});

export function Palette(): ReactElement {
  const [query, setQuery] = useState('');
  useRun(gameTasksOf);
  const entries = searchCatalogue(useProject(), query);
  const isSearching = query.trim() !== '';

  function addFirst(): void {
    if (isSearching && entries[0] && addEntry(entries[0])) setQuery('');
  }

  return (
    <Filtered
      label="Search nodes"
      placeholder="Search, or name a new task"
      onEnter={addFirst}
      query={query}
      onQuery={setQuery}
    >
      {isSearching ? (
        <Entries entries={entries} />
      ) : (
        groupEntries(entries).map(([group, members]) => (
          <details key={group} className="palette-group" open>
            <summary>{group}</summary>
            <Entries entries={members} />
          </details>
        ))
      )}
    </Filtered>
  );
}
