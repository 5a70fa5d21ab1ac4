import { type ReactElement, type ReactNode, Suspense, lazy, useEffect, useRef, useState } from 'react';
import type { RowsInViewProps } from './RowsInView.tsx';

/** A list of up to this many rows is mounted whole, so that the browser's own search finds them all. */
const MOST_MOUNTED = 40;

/** Of a row in a list or a table, as the stylesheets have it. */
export const ROW_HEIGHT = 26;

interface WindowedProps<Item> {
  items: readonly Item[];
  /** The element that a row is. */
  as: 'tr' | 'li';
  /** The position of a row that stays mounted, as do the first and the last. */
  kept?: number;
  /** Gives the keyed rows for a run of neighbouring items, which begins at that position. */
  children: (run: readonly Item[], start: number) => ReactElement[];
}

function AllRows({ onChange }: RowsInViewProps): undefined {
  useEffect(() => onChange([0, Infinity]), [onChange]);
}

/** Fetched for the first long list. If the server has gone by then, lists are mounted whole. */
const RowsInView = lazy(() => import('./RowsInView.tsx').catch(() => ({ default: AllRows })));

/** The rows of a table or a list. Of a long one, only those near the view are mounted. */
export function Windowed<Item>({ items, as: Gap, kept = 0, children }: WindowedProps<Item>): ReactNode {
  const anchor = useRef<HTMLTableRowElement & HTMLLIElement>(null);
  const [range, setRange] = useState<readonly [number, number]>([0, MOST_MOUNTED]);
  if (items.length <= MOST_MOUNTED) return children(items, 0);
  const near = Array.from({ length: Math.min(range[1], items.length) - range[0] }, (_, at) => range[0] + at);
  const shown = new Set([0, Math.max(0, kept), items.length - 1, ...near].sort((one, other) => one - other));
  const rows = [<Gap key=" anchor" ref={anchor} hidden />];
  let end = 0;
  for (const start of shown) {
    if (start < end) continue;
    if (start > end)
      rows.push(<Gap key={` gap ${end}`} aria-hidden style={{ height: (start - end) * ROW_HEIGHT }} />);
    for (end = start; shown.has(end);) end++;
    rows.push(...children(items.slice(start, end), start));
  }
  return [
    ...rows,
    <Suspense key=" view">
      <RowsInView anchor={anchor} count={items.length} height={ROW_HEIGHT} onChange={setRange} />
    </Suspense>,
  ];
}
