// What a game could notice between the two versions in one tick, and how to say it.
import { SKIPPED, Status } from '../../engine/status.ts';
import { isSameData } from '../../model/header.ts';
import { EVENT_KINDS, isEntry, nodeOfEvent } from '../events.ts';
import type { Ending } from '../runner.ts';
import { type Pair, both } from './equivalence.ts';
import type { TracedRunner } from './pair-runner.ts';
import type { Deed } from './tracer.ts';
import { type Given, isScoped } from './version.ts';

export interface Difference {
  /** It is in which tasks are called, or with what. */
  readonly isInCalls: boolean;
  /** What each version does, to follow its name: "calls Flee". */
  readonly phrases: Pair<string>;
  /** The node of each that does it. */
  readonly nodes?: Pair<number | undefined>;
}

const ROOT_RESULTS: Readonly<Record<number, string>> = {
  [Status.Running]: 'keeps running',
  [Status.Succeeded]: 'succeeds',
  [Status.Failed]: 'fails',
  [SKIPPED]: 'is skipped',
};

const STRAY = 'an unconnected key';

/** Undefined for a subtree's own key that has no value yet, which may stand for anything. */
function valueText({ board, version }: TracedRunner, { key, value }: Given): string | undefined {
  if (key !== undefined && !isScoped(key)) return `{${key}}`;
  const held = key === undefined ? value : board.peek(key);
  if (held === null || held === undefined)
    return key !== undefined && version.isStray(key) ? STRAY : undefined;
  if (typeof held !== 'string') return JSON.stringify(held);
  return held.trim() && Number.isFinite(Number(held)) ? String(Number(held)) : held;
}

/** The values in which two calls of one task differ, as each has them. */
function differingValues(runners: Pair<TracedRunner>, nodes: Pair<number>): Pair<string> | undefined {
  const texts = both(
    runners,
    (runner, side) =>
      new Map(runner.version.givenTo(nodes[side]).map((one, at) => [one.name || at, valueText(runner, one)])),
  );
  const names = [...new Set([...texts[0].keys(), ...texts[1].keys()])].filter(
    (name) =>
      texts.every((each) => !each.has(name) || each.get(name) !== undefined) &&
      texts[0].get(name) !== texts[1].get(name),
  );
  if (names.length === 0) return undefined;
  return both(texts, (each) => {
    const told = names.map((name) => {
      const text = each.get(name);
      if (typeof name === 'number') return text ?? `no argument ${name + 1}`;
      return text === undefined
        ? `no ${name}`
        : text === STRAY
          ? `${STRAY} as ${name}`
          : `${name} ${text || 'empty'}`;
    });
    return ` with ${told.join(', ')}`;
  });
}

/** With `isCut`, a list that ends early says nothing. */
function deedDifference(
  runners: Pair<TracedRunner>,
  kind: Deed['kind'],
  isCut: Pair<boolean>,
): Difference | undefined {
  const lists = both(runners, ({ deeds }) => deeds.filter((deed) => deed.kind === kind));
  const nameOf = (deed: Deed, side: 0 | 1): string =>
    'node' in deed ? runners[side].tree.taskNameOf(deed.node) : deed.text;
  for (let at = 0; at < Math.max(lists[0].length, lists[1].length); at++) {
    const deeds = both(lists, (list) => list[at]);
    if (deeds.some((deed, side) => !deed && isCut[side])) return undefined;
    const nodes = both(deeds, (deed) => (deed && 'node' in deed ? deed.node : undefined));
    const names = both(deeds, (deed, side) => deed && nameOf(deed, side));
    const isSameName = names[0] === names[1];
    const values =
      isSameName && kind === 'calls' ? differingValues(runners, nodes as Pair<number>) : undefined;
    if (isSameName && !values) continue;
    const phrases = both(deeds, (deed, side) => {
      if (!deed) return `${kind} nothing${at > 0 ? ' more' : ''}`;
      const name =
        'node' in deed ? mentionOfTask(names[side]!) : kind === 'logs' ? `“${deed.text}”` : deed.text;
      const isAgain = lists[side].slice(0, at).some((earlier) => nameOf(earlier, side) === names[side]);
      return `${kind} ${name}${values?.[side] ?? (isAgain ? ' again' : '')}`;
    });
    return { isInCalls: kind === 'calls', phrases, nodes };
  }
  return undefined;
}

/** A script is told by its file's name. */
function mentionOfTask(name: string): string {
  return name.slice(name.lastIndexOf('/') + 1);
}

function rootResultOf({ events }: TracedRunner): string {
  const last = events.findLast((event) => nodeOfEvent(event) === 0 && !isEntry(event));
  return last === undefined ? 'is not ticked' : (ROOT_RESULTS[last % EVENT_KINDS] ?? 'is halted');
}

function keyDifference(runners: Pair<TracedRunner>): Difference | undefined {
  for (const [key] of runners.flatMap(({ board }) => board.entries())) {
    const values = both(runners, ({ board }) => board.peek(key));
    if (!isScoped(key) && !isSameData(...values))
      return {
        isInCalls: false,
        phrases: both(values, (value) => `leaves ${key} at ${JSON.stringify(value)}`),
      };
  }
  return undefined;
}

/** The plainest difference in the runners' latest tick. */
export function differenceOf(runners: Pair<TracedRunner>, endings: Pair<Ending>): Difference | undefined {
  const isFaulty = both(endings, (ending) => ending === 'fault');
  const inCalls = deedDifference(runners, 'calls', isFaulty);
  if (inCalls || (isFaulty[0] && isFaulty[1])) return inCalls;
  const phrases = isFaulty.includes(true)
    ? both(isFaulty, (faults) => (faults ? 'meets with an error' : 'goes on'))
    : both(runners, rootResultOf);
  if (phrases[0] !== phrases[1]) return { isInCalls: false, phrases };
  for (const kind of ['halts', 'starts', 'sends', 'logs'] as const) {
    const found = deedDifference(runners, kind, isFaulty);
    if (found) return found;
  }
  return keyDifference(runners);
}
