import { type MouseEvent, type ReactElement, useLayoutEffect, useRef, useState } from 'react';
import { hookOf, useDialect } from '../common/hooks.ts';
import { closeDialog } from '../session/overlays.ts';
import { Dialog } from '../ui/Dialog.tsx';
import { Empty } from '../ui/Section.tsx';
import { CONTENTS, PAGES, placeOf, searchManual } from './manual.ts';
import { placeOfLink } from './page.ts';
import { type Place, openManual, topicStore } from './topic.ts';
import './help.css';

const useTopic = hookOf(topicStore);

function Contents({ page: shown }: Place): ReactElement[] {
  return CONTENTS.map(([heading, pages]) => (
    <div key={heading} role="group" aria-label={heading}>
      <p className="manual-group">{heading}</p>
      {pages.map(({ name, title }) => (
        <button
          key={name}
          type="button"
          className="list-row wrapping"
          aria-current={name === shown}
          onClick={() => openManual({ page: name })}
        >
          <span className="list-title">{title}</span>
        </button>
      ))}
    </div>
  ));
}

function Results({ query, place }: { query: string; place: Place }): ReactElement | ReactElement[] {
  const found = searchManual(query);
  if (found.length === 0) return <Empty>Nothing matches.</Empty>;
  return found.map((entry) => (
    <button
      key={`${entry.page} ${entry.anchor}`}
      type="button"
      className="list-row wrapping"
      aria-current={entry === place}
      onClick={() => openManual(entry)}
    >
      <span className="list-title">
        {entry.title} <small className="muted">{entry.trail.slice(0, 2).join(' › ')}</small>
      </span>
    </button>
  ));
}

function followLink(event: MouseEvent): void {
  const place = placeOfLink((event.target as Element).closest('a')?.getAttribute('href') ?? '');
  if (!place) return;
  event.preventDefault();
  openManual(place);
}

function Article({ place }: { place: Place }): ReactElement {
  const element = useRef<HTMLElement>(null);
  const { title, html } = PAGES.get(place.page)!;
  useLayoutEffect(() => {
    const target = element.current!.querySelector(`[data-anchor="${place.anchor}"]`);
    const { scroll } = topicStore.getState();
    element.current!.scrollTop = scroll ?? 0;
    target?.setAttribute('aria-current', 'location');
    if (scroll === undefined) target?.scrollIntoView({ block: target.matches('tr') ? 'center' : 'start' });
    return () => target?.removeAttribute('aria-current');
  }, [place]);
  // The text is the app's own, never a project's.
  return (
    <article
      ref={element}
      className="manual-page"
      aria-label={title}
      tabIndex={0}
      onClick={followLink}
      onScroll={({ currentTarget }) => topicStore.setState({ scroll: currentTarget.scrollTop })}
      dangerouslySetInnerHTML={{ __html: html }}
    />
  );
}

/** For a topic that the manual lacks, such as one of a project in another dialect that has since been closed. */
const FALLBACK: Place = { page: 'tutorial' };

export function ManualDialog(): ReactElement {
  const place =
    placeOf(
      useTopic(({ topic }) => topic),
      useDialect(),
    ) ?? FALLBACK;
  const [query, setQuery] = useState('');
  return (
    <Dialog onClose={closeDialog} title="Tickwood manual" width={1080}>
      <div className="manual">
        <nav className="filtered" aria-label="Contents">
          <input
            type="search"
            className="input"
            aria-label="Search the manual"
            placeholder="Search the manual"
            value={query}
            onChange={({ target }) => setQuery(target.value)}
            onKeyDown={({ key }) => key === 'Enter' && openManual(searchManual(query)[0] ?? place)}
          />
          <div className="scroller">
            {query.trim() ? <Results query={query} place={place} /> : <Contents page={place.page} />}
          </div>
        </nav>
        <Article place={place} />
      </div>
    </Dialog>
  );
}
