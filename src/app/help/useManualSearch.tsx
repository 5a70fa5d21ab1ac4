import { useEffect, useState } from 'react';
import { afterClosing } from '../common/after-closing.ts';
import { notifyError } from '../session/notices.ts';
import type { Choice } from '../ui/Chooser.tsx';
import { Icon } from '../ui/Icon.tsx';
import type { Entry } from './page.ts';
import { openManual } from './topic.ts';

/** Fetches the manual, and gives a search of it that finds nothing until it has come. */
export function useManualSearch(): (query: string) => Choice[] {
  const [manual, setManual] = useState<{ searchManual: (query: string) => Entry[] }>();
  useEffect(() => void import('./manual.ts').then(setManual, notifyError), []);
  return (query) =>
    (manual?.searchManual(query) ?? []).map((entry) => ({
      id: `${entry.page} ${entry.anchor}`,
      content: (
        <>
          <span className="menu-icon">
            <Icon name="manual" size={14} />
          </span>
          <span className="menu-title">{entry.title}</span>
          <span className="list-note">{['Manual', ...entry.trail.slice(0, 2)].join(' › ')}</span>
        </>
      ),
      choose: () => afterClosing(() => openManual(entry)),
    }));
}
