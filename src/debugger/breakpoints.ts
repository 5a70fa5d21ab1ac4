import { type KeyReader, compileExpression } from '../engine/expression.ts';
import { isEqual, isTruthy } from '../engine/operators.ts';
import { Status } from '../engine/status.ts';
import { patched } from '../model/edits/update.ts';
import { describeError } from '../model/problem.ts';
import type { Id } from '../model/project.ts';
import { type Rename, inverseOf, renamed } from '../model/rename.ts';
import { renameInExpression, renameScopedKey } from '../simulation/renaming/expression.ts';
import { following } from '../simulation/renaming/run-renames.ts';
import { nodeInSetup } from '../simulation/run-setup.ts';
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
  /** An expression over the blackboard that must hold. */
  readonly condition?: string;
  /** Hits before this one pass. */
  readonly fromHit?: number;
  /** Logged instead of pausing, with each `{expression}` filled in. */
  readonly message?: string;
  /** Without it, any agent. */
  readonly agent?: string;
  readonly disabled?: true;
}

/** Throws a `Refusal` if its condition or message could not spell the name. */
export function renameInBreakpoint(breakpoint: Breakpoint, rename: Rename): Breakpoint {
  const { key, agent, condition, message } = breakpoint;
  return patched(breakpoint, {
    key: key && renameScopedKey(key, rename),
    agent: agent && renamed('thing', agent, rename),
    condition: condition && renameInExpression(condition, rename),
    message: message?.replaceAll(/(?<=\{)[^{}]+(?=\})/g, (source) => renameInExpression(source, rename)),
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

/** A condition that cannot be evaluated counts as holding, so that a mistake in it is noticed. */
function holds(condition: string, keys: KeyReader): boolean {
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

/** Finds one breakpoint's hits in one chunk, going on from where it left off as the chunk grows. */
class HitFinder {
  readonly #hits: Hit[] = [];
  readonly #chunk: Chunk;
  readonly #breakpoint: Breakpoint;
  readonly #nodes: ReadonlySet<number>;
  /** Kept only where the blackboard matters, and only as to the blackboard. */
  readonly #frame: Frame | undefined;
  #tick: number;
  #scanned = 0;

  constructor(chunk: Chunk, breakpoint: Breakpoint) {
    const { node, key, condition, message } = breakpoint;
    this.#chunk = chunk;
    this.#breakpoint = breakpoint;
    this.#tick = chunk.firstTick;
    this.#nodes = new Set(
      chunk.opening.setup.agents.flatMap(({ outline, offset }) =>
        outline.filter((instance) => instance.node.id === node).map(({ index }) => index + offset),
      ),
    );
    this.#frame = (key ?? condition ?? message) === undefined ? undefined : chunk.opening.clone();
  }

  get hits(): readonly Hit[] {
    const chunk = this.#chunk;
    for (; this.#scanned < chunk.length; this.#scanned++) {
      const word = chunk.events[this.#scanned]!;
      const isDetail = kindOfEvent(word) === EventKind.Detail;
      if (!isDetail && !this.#nodes.has(subjectOfEvent(word))) continue;
      while (chunk.startOf(this.#tick + 1) <= this.#scanned) this.#tick++;
      this.#consider({ tick: this.#tick, count: this.#scanned - chunk.startOf(this.#tick) + 1 }, word);
    }
    return this.#hits;
  }

  #consider(cursor: Cursor, word: number): void {
    const { key, condition, message, agent: wanted } = this.#breakpoint;
    const { setup } = this.#chunk.opening;
    const event = this.#chunk.eventBefore(cursor)!;
    let agent: number | undefined;
    if (event.kind === 'write') {
      if (
        event.key === key &&
        !isEqual(this.#frame!.boards[event.agent]!.get(key)?.value ?? null, event.value ?? null)
      )
        agent = event.agent;
      this.#frame?.apply(word, this.#chunk.details, cursor.tick);
    } else if (this.#nodes.has(event.node) && isTriggered(this.#breakpoint, event)) {
      agent = nodeInSetup(setup, event.node)!.agent;
    }
    if (agent === undefined || (wanted !== undefined && setup.agents[agent]!.id !== wanted)) return;
    const board = this.#frame?.boards[agent];
    const keys: KeyReader = { get: (name) => board?.get(name)?.value ?? null };
    if (condition === undefined || holds(condition, keys))
      this.#hits.push({ cursor, node: event.node, agent, text: message && fillIn(message, keys) });
  }
}

const findersOf = perChunk(() => new WeakMap<Breakpoint, HitFinder>());

function allHitsIn(recording: Recording, chunk: Chunk, breakpoint: Breakpoint): readonly Hit[] {
  const finders = findersOf(chunk);
  if (!finders.has(breakpoint)) {
    const toOldNames = inverseOf(recording.renames.since(chunk.opening.setup.project));
    finders.set(breakpoint, new HitFinder(chunk, following(breakpoint, toOldNames, renameInBreakpoint)));
  }
  return finders.get(breakpoint)!.hits;
}

/** The chunk's hits, and how many at their head are passed over. */
export function hitsAndPassed(
  recording: Recording,
  chunk: Chunk,
  breakpoint: Breakpoint,
): [readonly Hit[], number] {
  if (breakpoint.disabled) return [[], 0];
  let toPass = (breakpoint.fromHit ?? 1) - 1;
  for (const earlier of recording.chunks) {
    if (earlier === chunk || toPass <= 0) break;
    toPass -= allHitsIn(recording, earlier, breakpoint).length;
  }
  return [allHitsIn(recording, chunk, breakpoint), Math.max(0, toPass)];
}

/** Hits follow from the recording alone, so a breakpoint that is set now has them in the past too. */
export function hitsIn(recording: Recording, chunk: Chunk, breakpoint: Breakpoint): readonly Hit[] {
  const [hits, passed] = hitsAndPassed(recording, chunk, breakpoint);
  return passed > 0 ? hits.slice(passed) : hits;
}

export function countHits(recording: Recording, breakpoint: Breakpoint, upTo: Cursor): number {
  return recording.chunks
    .filter(({ firstTick }) => firstTick <= upTo.tick)
    .reduce((sum, chunk) => sum + countUpTo(allHitsIn(recording, chunk, breakpoint), upTo), 0);
}
