import { type PointerEvent, type ReactElement, useEffect, useRef, useState } from 'react';
import { LaneFlag, flagsAt, lastWordOf } from '../../debugger/lanes.ts';
import type { Playhead } from '../../debugger/playhead.ts';
import { useBreakpoints, useEditor, useSampledRevision, useScene } from '../common/hooks.ts';
import { Surface } from '../common/Surface.tsx';
import { focusedItem, goToItem } from '../session/navigation.ts';
import { seek } from '../session/run/controls.ts';
import { addressOfKey, watchStore } from '../session/run/marks.ts';
import { depthOf } from '../session/scene/scene.ts';
import { LANE_HEIGHT, RULER_HEIGHT, paintTimeline } from './paint-timeline.ts';
import { panTimeline, tickWindowStore, useTickWindow, zoomTimeline } from './window.ts';

const LABEL_WIDTH = 150;
/** A click this many pixels from a halt's mark means that halt. */
const SNAP = 5;

/** One lane for each node on the canvas. Only those on screen are worked out. */
export function Lanes({ playhead }: { playhead: Playhead }): ReactElement {
  useSampledRevision();
  const items = useScene().nodes.filter(({ node, dormant }) => node && !dormant);
  const window = useTickWindow();
  const breakpoints = useBreakpoints((state) => state.breakpoints);
  const focused = items.indexOf(useEditor(focusedItem)!);
  const scroller = useRef<HTMLDivElement>(null);
  const [box, setBox] = useState({ width: LABEL_WIDTH, height: 0, scroll: 0 });
  const width = Math.max(1, box.width - LABEL_WIDTH - 8);

  useEffect(() => {
    const element = scroller.current!;
    const listeners = new AbortController();
    const measure = (): void =>
      setBox({ width: element.clientWidth, height: element.clientHeight, scroll: element.scrollTop });
    const onWheel = (event: WheelEvent): void => {
      const { from, span } = tickWindowStore.getState();
      const perPixel = span / (element.clientWidth - LABEL_WIDTH);
      const sideways = event.shiftKey ? event.deltaY + event.deltaX : event.deltaX;
      if (event.ctrlKey || event.metaKey)
        zoomTimeline(
          2 ** (-event.deltaY / 200),
          from + (event.clientX - element.getBoundingClientRect().left - LABEL_WIDTH) * perPixel,
        );
      else if (event.shiftKey || Math.abs(sideways) > Math.abs(event.deltaY))
        panTimeline(sideways * perPixel);
      else return;
      event.preventDefault();
    };
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    element.addEventListener('scroll', measure, listeners);
    element.addEventListener('wheel', onWheel, { signal: listeners.signal, passive: false });
    return () => {
      observer.disconnect();
      listeners.abort();
    };
  }, []);

  useEffect(() => {
    const element = scroller.current!;
    const top = focused * LANE_HEIGHT;
    if (focused >= 0)
      element.scrollTop = Math.min(
        top,
        Math.max(element.scrollTop, top + LANE_HEIGHT + RULER_HEIGHT - element.clientHeight),
      );
  }, [focused]);

  const { recording, cursor } = playhead;
  const first = Math.floor(box.scroll / LANE_HEIGHT);
  const rows = items.slice(first, first + Math.ceil(box.height / LANE_HEIGHT) + 1).map((item, row) => ({
    item,
    address: addressOfKey(watchStore.getState().watch, item.key),
    top: RULER_HEIGHT + (first + row) * LANE_HEIGHT - box.scroll,
  }));

  function scrub({ clientX, clientY, currentTarget, pointerId, type, buttons }: PointerEvent): void {
    const isPress = type === 'pointerdown' && buttons === 1;
    if (!isPress && !currentTarget.hasPointerCapture(pointerId)) return;
    currentTarget.setPointerCapture(pointerId);
    const { left, top } = currentTarget.getBoundingClientRect();
    const tickAt = (x: number): number =>
      Math.max(
        recording.start.tick,
        Math.min(recording.lastTick, Math.ceil(window.from + ((x - left) / width) * window.span)),
      );
    const row =
      isPress && clientY - top > RULER_HEIGHT
        ? rows.findLast((lane) => lane.top <= clientY - top)
        : undefined;
    if (row) goToItem(row.item);
    for (let tick = tickAt(clientX - SNAP); row?.address && tick <= tickAt(clientX + SNAP); tick++) {
      if (!(flagsAt(recording, row.address, tick) & LaneFlag.Halted)) continue;
      currentTarget.releasePointerCapture(pointerId);
      return seek(lastWordOf(recording, row.address, tick), 'node', 'stay');
    }
    seek(recording.endOf(tickAt(clientX)), 'tick');
  }

  const lanes = rows.flatMap(({ address, top }) => (address ? [{ address, top }] : []));
  return (
    <div ref={scroller} className="lanes" role="group" aria-label="Lanes" tabIndex={0} data-canvas-keys>
      <div style={{ height: RULER_HEIGHT + items.length * LANE_HEIGHT, minHeight: '100%' }}>
        <div className="lanes-view" style={{ height: box.height }}>
          {rows.map(({ item, top }) => (
            <div
              key={item.key}
              className="lane-label"
              data-selected={item === items[focused] ? '' : undefined}
              title={[item.card.title, item.card.detail].join('\n')}
              style={{ top, width: LABEL_WIDTH, paddingLeft: Math.min(depthOf(item) * 7, 56) + 4 }}
              onPointerDown={() => goToItem(item)}
            >
              {item.card.title} <span className="muted">{item.node?.label ? '' : item.card.detail}</span>
            </div>
          ))}
          <div className="lanes-corner" style={{ width: LABEL_WIDTH, height: RULER_HEIGHT }} />
          <Surface
            style={{ marginLeft: LABEL_WIDTH }}
            width={width}
            height={box.height}
            paint={(context) =>
              paintTimeline(context, {
                recording,
                window,
                width,
                height: box.height,
                cursorTick: cursor.tick,
                breakpoints,
                lanes,
              })
            }
            onPointerDown={scrub}
            onPointerMove={scrub}
          />
        </div>
      </div>
    </div>
  );
}
