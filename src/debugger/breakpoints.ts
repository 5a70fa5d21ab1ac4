import { OUTSIDE } from '../engine/events.ts';
import { type KeyReader, compileExpression } from '../engine/expression.ts';
import { isEqual, isTruthy } from '../engine/operators.ts';
import { type Outline, ownKeysOf } from '../engine/outline.ts';
import { Status } from '../engine/status.ts';
import { type TreeScope, nameInTree } from '../engine/tree-scope.ts';
import { patched } from '../model/edits/update.ts';
import { groupBy } from '../model/lists.ts';
import { nodesOf } from '../model/lookup.ts';
import { memoByIdentity } from '../model/memo.ts';
import { isTreeKey } from '../model/key-types.ts';
import { Refusal, describeError } from '../model/problem.ts';
import type { Id } from '../model/project.ts';
import { type Rename, following, inverseOf, renamed } from '../model/rename.ts';
import { renameInExpression, renameScopedKey } from '../simulation/renaming/expression.ts';
import { holdersOf, nodeInSetup } from '../simulation/run-setup.ts';
import type { Chunk, RunEvent } from './chunk.ts';
import { type Cursor, countUpTo } from './cursor.ts';
import { EventKind, kindOfEvent, subjectOfEvent } from './event-word.ts';
import type { Frame } from './frame.ts';
import type { Recording } from './recording.ts';
import { perChunk } from './scan.ts';

export const TRIGGERS = ['tick', 'start', 'success', 'failure', 'halt'] as const;

/** On every use of a node, or on a blackboard key's value changing. */
export interface Breakpoint {
  readonly node?: Id;
  readonly key?: string;
  /** Without it, on every tick of the node. */
  readonly on?: (typeof TRIGGERS)[number];
  /** An expression that must hold. It sees the parameters and locals beside the node, or beside the key. */
  readonly condition?: string;
  /** Hits before this one pass. */
  readonly fromHit?: number;
  /** Logged instead of pausing, with each `{expression}` filled in. */
  readonly message?: string;
  /** Without it, any agent of the run. */
  readonly agent?: string;
  /** A live game looks for it in the agents that are not being watched too. */
  readonly anyAgent?: true;
  readonly disabled?: true;
}

/** Throws a `Refusal` if its condition or message could not spell the name. */
export function renameInBreakpoint(breakpoint: Breakpoint, rename: Rename): Breakpoint {
  const { node, key, agent, condition, message } = breakpoint;
  const tree = rename.hiddenIn?.find((one) =>
    node ? nodesOf(one).has(node) : nameInTree(one, key ?? '') !== undefined,
  );
  function follow(source: string): string {
    if (tree && isTreeKey(tree, rename.from)) return source;
    const changed = renameInExpression(source, rename);
    if (!tree || changed === source) return changed;
    throw new Refusal(
      `A breakpoint in tree "${tree.name}" uses "${rename.from}", and that tree has a parameter or a local named "${rename.to}".`,
    );
  }
  return patched(breakpoint, {
    key: key && renameScopedKey(key, rename),
    agent: agent && renamed('thing', agent, rename),
    condition: condition && follow(condition),
    message: message?.replaceAll(/(?<=\{)[^{}]+(?=\})/g, follow),
  });
}

export interface Hit {
  readonly cursor: Cursor;
  readonly node: number;
  readonly agent: number;
  /** What a breakpoint with a message logs. */
  readonly text?: string;
}

function isTriggered({ on = 'tick' }: Breakpoint, event: RunEvent): boolean {
  if (event.kind === 'enter') return on === 'tick' || (on === 'start' && event.starting);
  if (event.kind === 'result')
    return on === 'success'
      ? event.status === Status.Succeeded
      : on === 'failure' && event.status === Status.Failed;
  return event.kind === 'halt' && on === 'halt';
}

/** Without ticks, the usual trigger is any change, and every entry is a start. */
function isTriggeredByChange(breakpoint: Breakpoint, event: RunEvent): boolean {
  if ((breakpoint.on ?? 'tick') === 'tick') return event.kind !== 'enter';
  return event.kind === 'enter' ? breakpoint.on === 'start' : isTriggered(breakpoint, event);
}

const scopesByKey = memoByIdentity(
  (outline: Outline) =>
    new Map(outline.flatMap((root) => ownKeysOf(root).map(({ key }) => [key, root.scope] as const))),
);

/** The use of a tree that has the key as a parameter or local. */
export function scopeOfKey(outline: Outline, key: string): TreeScope | undefined {
  return scopesByKey(outline).get(key);
}

/** A condition that cannot be evaluated counts as holding, so that a mistake in it is noticed. */
export function holds(condition: string, keys: KeyReader): boolean {
  try {
    return isTruthy(compileExpression(condition).evaluate(keys));
  } catch {
    return true;
  }
}

function fillIn(message: string, keys: KeyReader): string {
  return message.replaceAll(/\{([^{}]+)\}/g, (_, source: string) => {
    try {
      const value = compileExpression(source).evaluate(keys);
      return typeof value === 'string' ? value : JSON.stringify(value);
    } catch (error) {
      return `(${describeError(error)})`;
    }
  });
}

/** Finds some breakpoints' hits in one pass over a chunk, going on from where it left off as the chunk grows. */
class HitFinder {
  readonly #hits = new Map<Breakpoint, Hit[]>();
  readonly #chunk: Chunk;
  /** By run-wide node index. */
  readonly #byNode: readonly (readonly Breakpoint[] | undefined)[];
  readonly #byKey: ReadonlyMap<string | undefined, readonly Breakpoint[]>;
  /** Kept only where the blackboard matters, and only as to the blackboard. */
  readonly #frame: Frame | undefined;
  #tick: number;
  #scanned = 0;

  constructor(chunk: Chunk, breakpoints: readonly Breakpoint[]) {
    this.#chunk = chunk;
    this.#tick = chunk.firstTick;
    for (const breakpoint of breakpoints) this.#hits.set(breakpoint, []);
    this.#byKey = groupBy(breakpoints, ({ key }) => key);
    const byId = groupBy(breakpoints, ({ node }) => node);
    this.#byNode = chunk.opening.setup.agents.flatMap(({ outline }) =>
      outline.map(({ node }) => byId.get(node.id)),
    );
    const readsKeys = breakpoints.some(
      ({ key, condition, message }) => (key ?? condition ?? message) !== undefined,
    );
    this.#frame = readsKeys ? chunk.opening.clone() : undefined;
  }

  hitsOf(breakpoint: Breakpoint): readonly Hit[] {
    const [chunk, byNode] = [this.#chunk, this.#byNode];
    const { events, length } = chunk;
    for (let at = this.#scanned; at < length; at++) {
      const word = events[at]!;
      if (kindOfEvent(word) !== EventKind.Detail && !byNode[subjectOfEvent(word)]) continue;
      while (chunk.startOf(this.#tick + 1) <= at) this.#tick++;
      this.#consider({ tick: this.#tick, count: at - chunk.startOf(this.#tick) + 1 }, word);
    }
    this.#scanned = Math.max(this.#scanned, length);
    return this.#hits.get(breakpoint)!;
  }

  #consider(cursor: Cursor, word: number): void {
    const event = this.#chunk.eventBefore(cursor)!;
    if (event.kind === 'write') {
      const before = this.#frame?.boards[event.agent]!.get(event.key)?.value ?? null;
      this.#frame?.apply(word, this.#chunk.details, cursor.tick);
      for (const breakpoint of this.#byKey.get(event.key) ?? []) {
        if (isEqual(before, event.value ?? null)) continue;
        const { setup } = this.#chunk.opening;
        const holders = holdersOf(setup, event.agent, event.key);
        const agent = holders.find((one) => setup.agents[one]!.id === breakpoint.agent) ?? event.agent;
        const scope = scopeOfKey(setup.agents[agent]!.outline, event.key);
        this.#hit(breakpoint, cursor, agent === event.agent ? event.node : OUTSIDE, agent, scope);
      }
      return;
    }
    const { isTickless } = this.#chunk.opening.setup;
    // An entry and the status after it were reported as one change.
    if (isTickless && event.kind === 'enter') cursor = { ...cursor, count: cursor.count + 1 };
    for (const breakpoint of this.#byNode[event.node] ?? []) {
      if (!(isTickless ? isTriggeredByChange : isTriggered)(breakpoint, event)) continue;
      const { agent, instance } = nodeInSetup(this.#chunk.opening.setup, event.node)!;
      this.#hit(breakpoint, cursor, event.node, agent, instance.scope);
    }
  }

  #hit(breakpoint: Breakpoint, cursor: Cursor, node: number, agent: number, scope?: TreeScope): void {
    const { condition, message, agent: wanted } = breakpoint;
    if (wanted !== undefined && this.#chunk.opening.setup.agents[agent]!.id !== wanted) return;
    const keys = (this.#frame ?? this.#chunk.opening).keysOf(agent, scope);
    if (condition === undefined || holds(condition, keys))
      this.#hits.get(breakpoint)!.push({ cursor, node, agent, text: message && fillIn(message, keys) });
  }
}

const findersOf = perChunk(() => new WeakMap<Breakpoint, () => readonly Hit[]>());

/** `among` are the breakpoints that will be asked about too. They share one pass over the chunk's events. */
function allHitsIn(
  recording: Recording,
  chunk: Chunk,
  breakpoint: Breakpoint,
  among: readonly Breakpoint[],
): readonly Hit[] {
  const finders = findersOf(chunk);
  if (!finders.has(breakpoint)) {
    const fresh = [...new Set([breakpoint, ...among])].filter((one) => !finders.has(one));
    const toOldNames = inverseOf(recording.renames.since(chunk.opening.setup.project));
    const asThen = fresh.map((one) => following(one, toOldNames, renameInBreakpoint));
    const finder = new HitFinder(chunk, [...new Set(asThen)]);
    fresh.forEach((one, at) => finders.set(one, () => finder.hitsOf(asThen[at]!)));
  }
  return finders.get(breakpoint)!();
}

/** The chunk's hits, and how many at their head are passed over. */
export function hitsAndPassed(
  recording: Recording,
  chunk: Chunk,
  breakpoint: Breakpoint,
  among: readonly Breakpoint[] = [],
): [readonly Hit[], number] {
  if (breakpoint.disabled) return [[], 0];
  let toPass = (breakpoint.fromHit ?? 1) - 1;
  for (const earlier of recording.chunks) {
    if (earlier === chunk || toPass <= 0) break;
    toPass -= allHitsIn(recording, earlier, breakpoint, among).length;
  }
  return [allHitsIn(recording, chunk, breakpoint, among), Math.max(0, toPass)];
}

/** Hits follow from the recording alone, so a breakpoint that is set now has them in the past too. */
export function hitsIn(
  recording: Recording,
  chunk: Chunk,
  breakpoint: Breakpoint,
  among: readonly Breakpoint[] = [],
): readonly Hit[] {
  const [hits, passed] = hitsAndPassed(recording, chunk, breakpoint, among);
  return passed > 0 ? hits.slice(passed) : hits;
}

export function countHits(
  recording: Recording,
  breakpoint: Breakpoint,
  upTo: Cursor,
  among: readonly Breakpoint[] = [],
): number {
  return recording.chunks
    .filter(({ firstTick }) => firstTick <= upTo.tick)
    .reduce((sum, chunk) => sum + countUpTo(allHitsIn(recording, chunk, breakpoint, among), upTo), 0);
}
