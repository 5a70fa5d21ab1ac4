import { useVirtualizer } from '@tanstack/react-virtual';
import { type RefObject, useLayoutEffect, useRef } from 'react';

export interface RowsInViewProps {
  /** An element among the rows. */
  anchor: RefObject<Element | null>;
  count: number;
  height: number;
  /** Gets the positions of the first row and of the one after the last. */
  onChange: (range: readonly [number, number]) => void;
}

function scrollerOf(element: Element | null): Element | null {
  return !element || getComputedStyle(element).overflowY === 'auto'
    ? element
    : scrollerOf(element.parentElement);
}

/** Reports which rows of a list are in or near the view. It draws nothing. */
export default function RowsInView({ anchor, count, height, onChange }: RowsInViewProps): undefined {
  const scroller = useRef<Element>(null);
  const rows = useVirtualizer({
    count,
    getScrollElement: () => (scroller.current ??= scrollerOf(anchor.current)),
    estimateSize: () => height,
    overscan: 4,
    // The list may have been scrolled before this arrived, and must stay where it is.
    initialOffset: () => scrollerOf(anchor.current)?.scrollTop ?? 0,
    scrollToFn: () => undefined,
  }).getVirtualItems();
  const [start, last] = [rows[0]?.index, rows.at(-1)?.index];
  useLayoutEffect(() => {
    if (start !== undefined) onChange([start, last! + 1]);
  }, [start, last, onChange]);
}
