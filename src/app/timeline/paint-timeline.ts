import { type Activity, activitiesIn } from '../../debugger/activity.ts';
import { type Breakpoint, hitsIn } from '../../debugger/breakpoints.ts';
import { SLICES_PER_SECOND, formatSeconds } from '../../debugger/changes.ts';
import type { Chunk } from '../../debugger/chunk.ts';
import { EventKind, kindOfEvent, subjectOfEvent } from '../../debugger/event-word.ts';
import { LaneFlag, lanesIn } from '../../debugger/lanes.ts';
import type { Recording } from '../../debugger/recording.ts';
import { type NodeAddress, perChunk } from '../../debugger/scan.ts';
import { STATUS_WORDS } from '../../engine/status.ts';
import { formatCount } from '../../model/limits.ts';
import { themeColour } from '../common/theme.ts';
import type { TickWindow } from './window.ts';

export const LANE_HEIGHT = 17;
export const RULER_HEIGHT = 20;
/** The ruler and the activity lane, which stay put while the other lanes scroll. */
export const HEADER_HEIGHT = RULER_HEIGHT + 24;

export interface TimelinePainting {
  readonly recording: Recording;
  readonly window: TickWindow;
  readonly width: number;
  readonly height: number;
  readonly cursorTick: number;
  readonly breakpoints: readonly Breakpoint[];
  /** Whose activity is shown. */
  readonly agent: string | undefined;
  readonly titleOf: (activity: Activity) => string;
  /** The lanes on screen, each with the distance of its top from the surface's. */
  readonly lanes: readonly { readonly address: NodeAddress; readonly top: number }[];
}

function xOf(tick: number, { window, width }: TimelinePainting): number {
  return ((tick - window.from) / window.span) * width;
}

function chunksInWindow({ recording, window }: TimelinePainting): Chunk[] {
  return recording.chunks.filter(
    ({ firstTick, lastTick }) => lastTick > window.from && firstTick - 1 < window.from + window.span,
  );
}

/** Each status has its own height in the lane, so that it does not rest on colour, and those that share a pixel all show. */
const BANDS = [
  [LaneFlag.Running, 'running', 2, 13],
  [LaneFlag.Succeeded, 'succeeded', 2, 6],
  [LaneFlag.Failed, 'failed', 9, 6],
] as const;

function paintLanes(context: CanvasRenderingContext2D, painting: TimelinePainting): void {
  const { lanes, window } = painting;
  const width = Math.ceil(painting.width);
  const pixels = lanes.map(() => new Uint8Array(width + 1));
  for (const chunk of chunksInWindow(painting)) {
    const [first, last] = [
      Math.max(chunk.firstTick, Math.floor(window.from)),
      Math.min(chunk.lastTick, Math.ceil(window.from + window.span)),
    ];
    lanesIn(
      chunk,
      lanes.map(({ address }) => address),
    ).forEach((lane, row) => {
      for (let tick = first; lane && tick <= last; tick++) {
        const flags = lane[tick - chunk.firstTick]!;
        const left = Math.floor(xOf(tick - 1, painting));
        const right = Math.min(width, Math.max(left + 1, Math.floor(xOf(tick, painting))));
        for (let x = Math.max(0, left); flags && x < right; x++)
          pixels[row]![x]! |= x === left ? flags : flags & ~LaneFlag.Halted;
      }
    });
  }
  lanes.forEach(({ top }, row) => {
    const flags = pixels[row]!;
    context.fillStyle = themeColour('field');
    context.fillRect(
      0,
      top + 2,
      Math.min(width, xOf(painting.recording.lastTick, painting)),
      LANE_HEIGHT - 4,
    );
    for (const [flag, colour, offset, height] of BANDS) {
      context.fillStyle = themeColour(colour);
      for (let x = 0, start = -1; x <= width; x++) {
        if (flags[x]! & flag && start < 0) start = x;
        if (flags[x]! & flag || start < 0) continue;
        context.fillRect(start, top + offset, x - start, height);
        start = -1;
      }
    }
    context.fillStyle = themeColour('text');
    flags.forEach((set, x) => {
      if (!(set & LaneFlag.Halted)) return;
      context.fillRect(x, top + 1, 2, LANE_HEIGHT - 2);
      context.fillRect(x - 2, top + 6, 6, 5);
    });
  });
}

/** The stretches of pixels in which the agent did one thing. A stretch has the status that it began with. */
function activitySpans(painting: TimelinePainting): { left: number; right: number; activity: Activity }[] {
  const spans: ReturnType<typeof activitySpans> = [];
  for (const chunk of painting.agent === undefined ? [] : chunksInWindow(painting)) {
    activitiesIn(chunk, painting.agent!).forEach((activity, offset) => {
      const left = Math.max(0, Math.floor(xOf(chunk.firstTick + offset - 1, painting)));
      const right = Math.min(painting.width, Math.floor(xOf(chunk.firstTick + offset, painting)));
      if (!activity || right <= left) return;
      const last = spans.at(-1);
      if (last?.right === left && last.activity.instance.key === activity.instance.key) last.right = right;
      else spans.push({ left, right, activity });
    });
  }
  return spans;
}

function paintActivity(context: CanvasRenderingContext2D, painting: TimelinePainting): void {
  const [top, height] = [RULER_HEIGHT + 1, HEADER_HEIGHT - RULER_HEIGHT - 4];
  context.font = `500 11px ${themeColour('font')}`;
  for (const { left, right, activity } of activitySpans(painting)) {
    const colour = STATUS_WORDS[activity.status];
    context.fillStyle = themeColour(`${colour}-fill`);
    context.fillRect(left, top, right - left, height);
    context.fillStyle = themeColour(colour);
    context.fillRect(left, top, 1, height);
    const room = right - left - 8;
    if (room < 16) continue;
    const title = painting.titleOf(activity);
    const share = room / context.measureText(title).width;
    const text = share >= 1 ? title : `${title.slice(0, Math.max(1, Math.floor(title.length * share) - 2))}…`;
    context.fillStyle = themeColour('text');
    context.fillText(text, left + 5, top + 14, room);
  }
}

const loggedTicksOf = perChunk(() => ({ scanned: 0, ticks: new Set<number>() }));

function loggedTicks(chunk: Chunk): ReadonlySet<number> {
  const found = loggedTicksOf(chunk);
  if (!chunk.details.some(({ kind }) => kind === 'log')) return found.ticks;
  for (; found.scanned < chunk.length; found.scanned++) {
    const word = chunk.events[found.scanned]!;
    if (kindOfEvent(word) === EventKind.Detail && chunk.details[subjectOfEvent(word)]!.kind === 'log')
      found.ticks.add(chunk.cursorPast(found.scanned).tick);
  }
  return found.ticks;
}

function paintMarks(context: CanvasRenderingContext2D, painting: TimelinePainting): void {
  const [logs, hits] = [new Set<number>(), new Set<number>()];
  const pixelOf = (tick: number): number => Math.round(xOf(tick - 0.5, painting));
  for (const chunk of chunksInWindow(painting)) {
    for (const tick of loggedTicks(chunk)) logs.add(pixelOf(tick));
    for (const breakpoint of painting.breakpoints) {
      for (const { cursor } of hitsIn(painting.recording, chunk, breakpoint, painting.breakpoints))
        (breakpoint.message === undefined ? hits : logs).add(pixelOf(cursor.tick));
    }
  }
  context.fillStyle = themeColour('muted');
  for (const x of logs) context.fillRect(x - 1.5, RULER_HEIGHT - 8, 3, 3);
  context.fillStyle = themeColour('breakpoint');
  for (const x of hits) context.fillRect(x - 2, RULER_HEIGHT - 5, 4, 4);
}

const LABEL_SPACING = 70;

function paintRuler(context: CanvasRenderingContext2D, painting: TimelinePainting): void {
  const { window, width, recording } = painting;
  context.fillStyle = themeColour('panel');
  context.fillRect(0, 0, width, HEADER_HEIGHT);
  const wanted = Math.max(1, (window.span / width) * LABEL_SPACING);
  const power = 10 ** Math.floor(Math.log10(wanted));
  const step = [1, 2, 5, 10].find((factor) => factor * power >= wanted)! * power;
  context.font = `10px ${themeColour('font')}`;
  for (let tick = Math.ceil(window.from / step) * step; tick <= window.from + window.span; tick += step) {
    const x = Math.round(xOf(Math.max(0, recording.isTickless ? tick : tick - 0.5), painting));
    context.fillStyle = themeColour('wire');
    context.fillRect(x, 2, 1, RULER_HEIGHT - 4);
    context.fillStyle = themeColour('muted');
    const seconds = recording.timeAt(tick) + Math.max(0, tick - recording.lastTick) / SLICES_PER_SECOND;
    const label = recording.isTickless
      ? formatSeconds(seconds, Math.max(0, Math.ceil(Math.log10(SLICES_PER_SECOND / step))))
      : formatCount(tick);
    if (x + 4 + context.measureText(label).width <= painting.width) context.fillText(label, x + 4, 10);
  }
}

/** A stretch whose changes were lost is a band across all lanes. */
function paintGaps(context: CanvasRenderingContext2D, painting: TimelinePainting): void {
  context.fillStyle = themeColour('muted');
  for (const { opening, firstTick, lastTick } of chunksInWindow(painting)) {
    if (!opening.setup.isGap) continue;
    const left = Math.max(0, xOf(firstTick - 1, painting));
    const width = Math.max(2, xOf(lastTick, painting) - left);
    context.globalAlpha = 0.35;
    context.fillRect(left, RULER_HEIGHT, width, painting.height);
    context.globalAlpha = 1;
    if (width > 30) context.fillText('Gap', left + 5, RULER_HEIGHT + 15);
  }
}

export function paintTimeline(context: CanvasRenderingContext2D, painting: TimelinePainting): void {
  paintLanes(context, painting);
  paintRuler(context, painting);
  paintActivity(context, painting);
  paintGaps(context, painting);
  paintMarks(context, painting);
  context.fillStyle = themeColour('cursor');
  const x = Math.max(1, Math.min(painting.width - 1, xOf(painting.cursorTick - 0.5, painting)));
  if (
    painting.cursorTick >= painting.window.from &&
    painting.cursorTick <= painting.window.from + painting.window.span
  )
    context.fillRect(x - 1, 0, 2, painting.height);
}
