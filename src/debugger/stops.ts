import type { Project } from '../model/project.ts';
import type { Rule } from '../model/rule.ts';
import { type RunSetup, nodeInSetup } from '../simulation/run-setup.ts';
import { type Breakpoint, hitsAndPassed } from './breakpoints.ts';
import type { Chunk } from './chunk.ts';
import { type Cursor, compareCursors, countUpTo, isBefore } from './cursor.ts';
import { EventKind, kindOfEvent, subjectOfEvent } from './event-word.ts';
import type { Recording } from './recording.ts';
import { ruleBreaksIn } from './rule-breaks.ts';
import { perChunk } from './scan.ts';
import { beforeUsersWrites } from './stepping.ts';
import type { Phrase } from './tick-story.ts';

/** A point at which the debugger pauses. */
export interface Stop {
  readonly cursor: Cursor;
  readonly reason: 'breakpoint' | 'fault' | 'rule';
  /** Whose node it is or, for a key, whose blackboard. */
  readonly agent: number;
  /** Below zero where no node of that agent caused it. */
  readonly node: number;
  /** An error has none, and nor has a node that asks for a pause. */
  readonly breakpoint?: Breakpoint;
  /** The rule that became broken in the tick that ends here. */
  readonly rule?: Rule;
}

const ownStopsOf = perChunk(() => ({ stops: [] as Stop[], scanned: 0 }));

/** Errors, and nodes that ask for a pause. */
function ownStops(chunk: Chunk): readonly Stop[] {
  const found = ownStopsOf(chunk);
  for (; found.scanned < chunk.length; found.scanned++) {
    const word = chunk.events[found.scanned]!;
    const detail = kindOfEvent(word) === EventKind.Detail ? chunk.details[subjectOfEvent(word)] : undefined;
    if (detail?.kind !== 'log' || (detail.level !== 'fault' && detail.level !== 'break')) continue;
    found.stops.push({
      cursor: chunk.cursorPast(found.scanned),
      reason: detail.level === 'fault' ? 'fault' : 'breakpoint',
      agent: detail.agent,
      node: detail.node,
    });
  }
  return found.stops;
}

/** The chunk's first stop after the cursor, or its last one up to it. The work does not grow with the hits. */
function nearestStop(
  recording: Recording,
  chunk: Chunk,
  breakpoints: readonly Breakpoint[],
  cursor: Cursor,
  step: -1 | 1,
  project: Project | undefined,
): Stop | undefined {
  const nearest = <Item extends { cursor: Cursor }>(items: readonly Item[], passed = 0): Item[] => {
    const behind = countUpTo(items, cursor);
    const at = step > 0 ? Math.max(behind, passed) : behind - 1;
    return at < passed ? [] : items.slice(at, at + 1);
  };
  const hits = breakpoints
    .filter(({ message }) => message === undefined)
    .flatMap((breakpoint) =>
      nearest(...hitsAndPassed(recording, chunk, breakpoint, breakpoints)).map(
        ({ cursor, agent, node }): Stop => ({
          cursor,
          agent,
          node,
          breakpoint,
          reason: 'breakpoint',
        }),
      ),
    );
  const breaks = nearest(project ? ruleBreaksIn(recording, chunk, project) : []).map((broken): Stop => ({
    ...broken,
    node: broken.node ?? -1,
    reason: 'rule',
  }));
  return [...nearest(ownStops(chunk)), ...breaks, ...hits].toSorted(
    (first, second) => step * compareCursors(first.cursor, second.cursor),
  )[0];
}

/**
 * The first stop on the way from one point to another, which counts too. Forwards, only the tick of `to` is searched.
 * The rules of `project` are stops too.
 */
export function findStop(
  recording: Recording,
  from: Cursor,
  to: Cursor,
  breakpoints: readonly Breakpoint[],
  project?: Project,
): Stop | undefined {
  if (isBefore(to, from)) {
    const stop = previousStop(recording, from, breakpoints, project);
    return stop && !isBefore(stop.cursor, to) ? stop : undefined;
  }
  const stop = nearestStop(recording, recording.chunkAt(to.tick), breakpoints, from, 1, project);
  return stop && !isBefore(to, stop.cursor) ? stop : undefined;
}

export function previousStop(
  recording: Recording,
  before: Cursor,
  breakpoints: readonly Breakpoint[],
  project?: Project,
): Stop | undefined {
  const upTo = { tick: before.tick, count: beforeUsersWrites(recording, before) - 1 };
  for (const chunk of recording.chunks.toReversed()) {
    const stop =
      chunk.firstTick <= before.tick && nearestStop(recording, chunk, breakpoints, upTo, -1, project);
    if (stop) return stop;
  }
  return undefined;
}

/** "Breakpoint on the failure of Aim, for Guard". The agent is named where there are several, or the game has. */
export function describeStop(
  setup: RunSetup,
  { reason, agent, node, breakpoint, rule }: Stop,
  hasOthers = setup.agents.length > 1,
): Phrase[] {
  const instance = nodeInSetup(setup, node)?.instance;
  const subject = instance ? { instance } : 'the run';
  const whose = hasOthers ? `, for ${setup.agents[agent]?.name}` : '';
  if (rule) return [`The rule “${rule.name}” is broken`, ...(instance ? [' at ', subject] : []), whose];
  if (!breakpoint) return [reason === 'fault' ? 'Error in ' : 'Paused by ', subject, whose];
  const { key, on = 'tick', condition } = breakpoint;
  const target = key === undefined ? [on === 'tick' ? '' : `the ${on} of `, subject] : [`a change of ${key}`];
  return ['Breakpoint on ', ...target, condition ? ` if ${condition}` : '', whose];
}
