import type * as z from 'zod/mini';
import { outlineTree } from '../../engine/outline.ts';
import { SKIPPED } from '../../engine/status.ts';
import { untilFirstFault } from '../../model/json/first-fault.ts';
import { readProjectJson } from '../../model/json/read.ts';
import { LIMITS } from '../../model/limits.ts';
import { treeNamed } from '../../model/lookup.ts';
import { memoByIdentity } from '../../model/memo.ts';
import type { NodeSet } from '../../model/node-type.ts';
import type { Tree } from '../../model/project.ts';
import { reachableTrees } from '../../model/references.ts';
import { findErrors, shapeFaults } from '../../model/validate.ts';
import type { Detail, EventSink } from '../../simulation/run-event.ts';
import type { RunSetup } from '../../simulation/run-setup.ts';
import type { WorldState } from '../../simulation/world/state.ts';
import { EventKind, kindOfEvent, subjectOfEvent } from '../event-word.ts';
import { Frame } from '../frame.ts';
import { Nesting } from '../nesting.ts';
import type { Recording } from '../recording.ts';
import { type SetupJson, type WorldJson, detailSchema } from './format.ts';

/** Its message ends the sentence "The recording is damaged: …". */
export class Damage extends Error {}

export function ensure(isSound: unknown, fault: string): asserts isSound {
  if (!isSound) throw new Damage(fault);
}

function refuse(fault: string | undefined): void {
  if (fault) throw new Damage(fault);
}

const stoppingEarly = memoByIdentity(untilFirstFault<unknown>);

export function parse<Shape>(schema: z.ZodMiniType<Shape>, json: unknown): Shape {
  const { data, error } = stoppingEarly(schema).safeParse(json) as z.util.SafeParseResult<Shape>;
  if (error) throw new Damage(`"${error.issues[0]!.path.join('.') || 'the value'}" is missing or not valid.`);
  return data;
}

function setupOf(json: SetupJson, dialects: readonly NodeSet[]): RunSetup {
  const project = readProjectJson({ name: 'recording', text: json.project }, dialects);
  const dialect = dialects.find(({ id }) => id === project.dialect)!;
  const trees = json.cast.flatMap(({ tree }) => treeNamed(project, tree) ?? []);
  ensure(trees.length === json.cast.length, 'an agent runs a tree that is not there.');
  ensure(new Set(json.cast.map(({ id }) => id)).size === trees.length, 'two agents have the same id.');
  const reached = new Set([...reachableTrees(project, trees, dialect)].map(({ id }) => id));
  // A missing tree can have run as a stub.
  const errors = findErrors(project, dialect);
  const blocker = ('readRunning' in dialect ? shapeFaults(project, trees, dialect, errors) : errors).find(
    ({ code, tree }) => code === 'too-large' || (reached.has(tree!) && code !== 'unknown-tree'),
  );
  ensure(!blocker, `its project cannot have run. ${blocker?.message}`);
  const outlineOf = memoByIdentity((tree: Tree) => outlineTree(project, tree, dialect));
  let size = 0;
  const agents = json.cast.map(({ id, name, unwatched, hidesSkips }, agent) => {
    const member = { id, name, outline: outlineOf(trees[agent]!), offset: size, unwatched, hidesSkips };
    size += member.outline.length;
    ensure(size <= LIMITS.nodes, 'its agents have too many nodes.');
    return member;
  });
  ensure(json.tickless ? agents.length === 1 : !json.gap, 'its project line does not fit its kind of run.');
  return { project, dialect, agents, size, ...(json.tickless && { isTickless: true, isGap: json.gap }) };
}

/** Reads one setup and its events, and lets through nothing that a run in that setup could not give. */
export class SetupReader {
  readonly opening: Frame;
  readonly #setup: RunSetup;
  readonly #nesting: Nesting;
  #world: WorldState | undefined;

  constructor(json: SetupJson, dialects: readonly NodeSet[], firstTick: number) {
    const setup = (this.#setup = setupOf(json, dialects));
    this.#nesting = new Nesting(setup);
    const { statuses, touchedAt, halted, timers, scores = [] } = json;
    ensure(
      [statuses, touchedAt, halted].every(({ length }) => length === setup.size),
      'its marks do not match its trees.',
    );
    const entries = json.cast.flatMap(({ board }) => board);
    ensure(
      [...touchedAt, ...entries.map(({ tick }) => tick)].every((tick) => tick < firstTick),
      'a project line has marks from a later tick.',
    );
    for (const { writer } of entries) this.#checkNode(writer);
    const boards = json.cast.map(({ board }) => new Map(board.map(({ key, ...entry }) => [key, entry])));
    const frame = (this.opening = new Frame(setup, boards));
    frame.statuses.set(statuses);
    frame.touchedAt.set(touchedAt);
    frame.halted.set(halted);
    for (const { node, ...timer } of timers) frame.timers.set(this.#checkNode(node), timer);
    for (const scored of scores) frame.scores.set(this.#checkNode(scored.node), scored.scores);
    frame.world = json.world && this.#readWorld(json.world);
  }

  readTick(events: readonly unknown[], sink: EventSink): void {
    const nesting = this.#nesting;
    nesting.beginTick();
    for (const event of events) {
      if (typeof event !== 'number') {
        const detail = this.#readDetail(event);
        if (detail.kind === 'halt') nesting.halt(detail.node);
        sink.detail(detail);
        continue;
      }
      const [kind, node] = [kindOfEvent(event), this.#checkNode(subjectOfEvent(event))];
      ensure(
        event >>> 0 === event && kind !== EventKind.Detail && kind <= SKIPPED,
        'an event is of no known kind.',
      );
      if (kind === EventKind.Start || kind === EventKind.Resume) {
        refuse(nesting.enter(node));
        sink.enter(node, kind === EventKind.Start);
      } else {
        refuse(nesting.result(node));
        sink.result(node, kind);
      }
    }
    refuse(nesting.endTick());
  }

  /** Changes need not nest, but an entry comes with its node's status. */
  readSlice(events: readonly unknown[], stamps: readonly unknown[] | undefined, recording: Recording): void {
    const chunk = recording.lastChunk;
    events.forEach((event, at) => {
      const stamp = stamps?.[at];
      ensure(typeof stamp === 'number' && (stamp | 0) === stamp, 'a change has no valid time.');
      if (typeof event === 'number') {
        const [kind, node] = [kindOfEvent(event), this.#checkNode(subjectOfEvent(event))];
        ensure(event >>> 0 === event && kind <= EventKind.Start, 'an event is of no known kind.');
        const isEntry = kind === EventKind.Start || kind === EventKind.Resume;
        ensure(!isEntry || at + 1 < events.length, 'an entry has no status after it.');
        chunk.add(kind, node);
      } else chunk.addDetail(this.#readDetail(event));
      chunk.stamp(chunk.timeAt(chunk.lastTick - 1) + stamp / 1e6);
    });
  }

  #checkNode(node: number): number {
    ensure(node < this.#setup.size, 'it names a node that is not in its trees.');
    return node;
  }

  #readDetail(json: unknown): Detail {
    const detail = parse(detailSchema, json);
    this.#checkNode(detail.node);
    if (detail.kind === 'halt') this.#checkNode(detail.by);
    if ('agent' in detail)
      ensure(detail.agent < this.#setup.agents.length, 'it names an agent that is not there.');
    // Objects written out in full take less memory than parsed ones, and these are kept by the million.
    const { node } = detail;
    if (detail.kind === 'world') return { kind: 'world', node, state: this.#readWorld(detail.state) };
    if (detail.kind === 'write')
      return { kind: 'write', node, agent: detail.agent, key: detail.key, value: detail.value };
    if (detail.kind === 'log')
      return { kind: 'log', node, agent: detail.agent, level: detail.level, text: detail.text };
    return detail;
  }

  #readWorld(json: WorldJson): WorldState {
    const characters = this.#setup.project.world?.characters;
    const bodies = json.bodies.flatMap((body, at) => body ?? this.#world?.bodies[at] ?? []);
    const shots = json.shots ?? this.#world?.shots;
    ensure(
      shots &&
        bodies.length === characters?.length &&
        bodies.every(({ name }, at) => name === characters[at]!.name),
      'its world does not match its project.',
    );
    // A copy has no spare room, which counts where every state is kept.
    return (this.#world = {
      time: json.time,
      bodies: bodies.slice(),
      shots,
      ...(json.pointer && { pointer: json.pointer }),
    });
  }
}
