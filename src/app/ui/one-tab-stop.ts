const ROWS = 'button:enabled, summary';

/** A ref that makes a list one stop for Tab. The up and down arrows, Home and End move among its buttons. */
export function oneTabStop(list: HTMLElement | null): (() => void) | undefined {
  if (!list) return undefined;
  let stop: HTMLElement | undefined;
  const rows = (): HTMLElement[] =>
    [...list.querySelectorAll<HTMLElement>(ROWS)].filter(
      (row) => !row.matches('details:not([open]) :not(summary)'),
    );
  const mark = (): void => {
    const all = rows();
    const chosen =
      stop && all.includes(stop) ? stop : (all.find((row) => row.ariaCurrent === 'true') ?? all[0]);
    for (const row of all) row.tabIndex = row === chosen ? 0 : -1;
  };
  const onFocus = ({ target }: FocusEvent): void => {
    stop = target as HTMLElement;
    mark();
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const all = rows();
    const at = all.indexOf(event.target as HTMLElement);
    const next = { ArrowUp: at - 1, ArrowDown: at + 1, Home: 0, End: all.length - 1 }[event.key];
    if (at < 0 || next === undefined) return;
    event.preventDefault();
    all[next]?.focus();
  };
  const [observer, listeners] = [new MutationObserver(mark), new AbortController()];
  observer.observe(list, { childList: true, subtree: true, attributeFilter: ['open'] });
  list.addEventListener('focusin', onFocus, listeners);
  list.addEventListener('keydown', onKeyDown, listeners);
  mark();
  return () => {
    observer.disconnect();
    listeners.abort();
  };
}
