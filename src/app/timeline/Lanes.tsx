import { type PointerEvent, type ReactElement, useEffect, useRef, useState } from 'react';
import { type Activity, activitiesIn } from '../../debugger/activity.ts';
import { LaneFlag, flagsAt, lastWordOf } from '../../debugger/lanes.ts';
import type { Playhead } from '../../debugger/playhead.ts';
import { locate } from '../../model/lookup.ts';
import { mentionOf } from '../../model/mention.ts';
import {
  useBreakpoints,
  useDialect,
  useEditor,
  useProject,
  useSampledRevision,
  useScene,
} from '../common/hooks.ts';
import { Surface } from '../common/Surface.tsx';
import { focusedItem, goToItem } from '../session/navigation.ts';
import { seek } from '../session/run/controls.ts';
import { watchedAgent } from '../session/run/marks.ts';
import { selectInstance } from '../session/run/reveal.ts';
import { orderLanes } from './lane-order.ts';
import { HEADER_HEIGHT, LANE_HEIGHT, RULER_HEIGHT, paintTimeline } from './paint-timeline.ts';
import { panTimeline, tickWindowStore, useTickWindow, zoomTimeline } from './window.ts';

const LABEL_WIDTH = 150;
/** A click this many pixels from a halt's mark means that halt. */
const SNAP = 5;

/** What the agent was doing, then one lane for each node on the canvas. Only those on screen are painted. */
export function Lanes({ playhead }: { playhead: Playhead }): ReactElement {
  useSampledRevision();
  const items = useScene().nodes.filter(({ node, dormant }) => node && !dormant);
  const window = useTickWindow();
  const breakpoints = useBreakpoints((state) => state.breakpoints);
  const [project, dialect] = [useProject(), useDialect()];
  const ordered = orderLanes(items, playhead.recording, window);
  const selected = useEditor(focusedItem);
  const focused = ordered.findIndex(({ item }) => item === selected);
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
        Math.max(element.scrollTop, top + LANE_HEIGHT + HEADER_HEIGHT - element.clientHeight),
      );
  }, [focused]);

  const { recording, cursor } = playhead;
  const first = Math.floor(box.scroll / LANE_HEIGHT);
  const rows = ordered
    .slice(first, first + Math.ceil(box.height / LANE_HEIGHT) + 1)
    .map((lane, row) => ({ ...lane, top: HEADER_HEIGHT + (first + row) * LANE_HEIGHT - box.scroll }));
  const member = watchedAgent()?.member;
  const agent = member?.id;

  /** A built-in leaf such as Wait says little by itself, so its subtree is named too. */
  function titleOf({ instance: { node, type, tree } }: Activity): string {
    // A label can change without the run taking notice.
    const title = mentionOf(locate(project, node.id)?.node ?? node, dialect);
    return type.role === 'task' || tree.id === member?.outline[0]?.tree.id ? title : `${tree.name}: ${title}`;
  }

  function activityAt(tick: number): Activity | undefined {
    const chunk = recording.chunkAt(tick);
    return agent === undefined ? undefined : activitiesIn(chunk, agent)[tick - chunk.firstTick];
  }

  function scrub({ clientX, clientY, currentTarget, pointerId, type, buttons }: PointerEvent): void {
    const isPress = type === 'pointerdown' && buttons === 1;
    const { left, top } = currentTarget.getBoundingClientRect();
    const tickAt = (x: number): number =>
      Math.max(
        recording.start.tick,
        Math.min(recording.lastTick, Math.ceil(window.from + ((x - left) / width) * window.span)),
      );
    const isOnActivity = clientY - top > RULER_HEIGHT && clientY - top <= HEADER_HEIGHT;
    const activity = isOnActivity ? activityAt(tickAt(clientX)) : undefined;
    // A short stretch has no room for its name.
    currentTarget.setAttribute('title', activity ? titleOf(activity) : '');
    if (!isPress && !currentTarget.hasPointerCapture(pointerId)) return;
    currentTarget.setPointerCapture(pointerId);
    if (isPress && activity) selectInstance(activity.instance);
    const row =
      isPress && clientY - top > HEADER_HEIGHT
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
      <div style={{ height: HEADER_HEIGHT + items.length * LANE_HEIGHT, minHeight: '100%' }}>
        <div className="lanes-view" style={{ height: box.height }}>
          {rows.map(({ item, top, changes }) => (
            <div
              key={item.key}
              className="lane-label"
              data-selected={item === selected ? '' : undefined}
              data-steady={changes ? undefined : ''}
              title={[item.card.title, item.card.detail].join('\n')}
              style={{ top, width: LABEL_WIDTH }}
              onPointerDown={() => goToItem(item)}
            >
              {item.card.title} <span className="muted">{item.node?.label ? '' : item.card.detail}</span>
            </div>
          ))}
          <div className="lanes-corner" style={{ width: LABEL_WIDTH, height: HEADER_HEIGHT }}>
            Activity
          </div>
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
                agent,
                titleOf,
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
