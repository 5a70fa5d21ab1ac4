import type { Agent } from '../../engine/agent.ts';
import { BY_USER, type Listener, type LogLevel, type Timer } from '../../engine/events.ts';
import { type Tick, isRunning } from '../../engine/node-logic.ts';
import { isTruthy } from '../../engine/operators.ts';
import { type BaseProgram, reportEvents } from '../../engine/program.ts';
import { Running, type Status, Succeeded } from '../../engine/status.ts';
import type { WalkingListener } from '../../engine/walk.ts';
import type { GameAgent } from '../agent.ts';
import type { AnyStops, Checks, NodeChecks, RuleCheck } from './any-stops.ts';
import { type Detail, addDetail, buildTraced, lastLeaf, replay, trace } from './trace.ts';
import { wireValue } from './wire-value.ts';

function withChecks(
  node: number,
  { resume, start, success, failure }: NodeChecks,
  tick: Tick,
): Tick | undefined {
  if (!(resume ?? start ?? success ?? failure)) return undefined;
  return (agent) => {
    (isRunning(agent.progress[agent.base + node]!) ? resume : start)?.(agent as GameAgent);
    const status = tick(agent);
    if (status !== Running) (status === Succeeded ? success : failure)?.(agent as GameAgent);
    return status;
  };
}

/** One tree's checks, and its tick with those built in, so that other nodes pay nothing for them. */
export class CheckedTree {
  readonly engine: BaseProgram;
  readonly checks: Checks;
  readonly isLeaf: Uint8Array;
  /** The stops or the program have changed since. */
  isStale = false;
  #tick: Tick | undefined;

  constructor(engine: BaseProgram, checks: Checks) {
    this.engine = engine;
    this.checks = checks;
    this.isLeaf = Uint8Array.from(engine.outline, ({ children }) => Number(children.length === 0));
    reportEvents(engine);
  }

  get tick(): Tick {
    return (this.#tick ??= buildTraced(this.engine, (node, tick) => {
      const checks = this.checks.byNode[node];
      return checks && withChecks(node, checks, tick);
    }));
  }
}

/** A tick that has just ended, with what it changed as that stood before. */
export interface KeptTick {
  /** Undefined for a key that was missing. */
  readonly values: ReadonlyMap<string, unknown>;
  readonly wasRunning: ReadonlyMap<number, boolean>;
  tell(listener: Listener): void;
}

const isObject = (value: unknown): boolean => typeof value === 'object' && value !== null;
const NOT_TRACING = -1;

/**
 * Looks for hits in one agent. As the listener of an agent that is not watched, it also keeps each tick
 * until that has ended, so that one with a hit can be shown. The watched agent's listener passes its events on to it.
 */
export class Probe implements WalkingListener {
  readonly #agent: GameAgent;
  readonly #stops: AnyStops;
  tree!: CheckedTree;
  /** The leaf that last did work, or -1. */
  leaf = -1;
  /** Where its present tick begins in the trace. */
  #start = NOT_TRACING;
  #firstDetail = 0;
  /** The ids of the rules that it breaks. */
  #broken: Set<number> | undefined;
  /** What a rule read when it last failed to evaluate. Throwing again would cost a hundred ticks. */
  #failed: Map<RuleCheck, unknown[]> | undefined;
  /** As JSON, the lists and objects in keys that have stops, since a game may change one in place and set it again. */
  #seen: Map<string, string> | undefined;

  constructor(agent: GameAgent, stops: AnyStops) {
    this.#agent = agent;
    this.#stops = stops;
  }

  use(tree: CheckedTree): void {
    if (tree.engine !== this.tree?.engine) this.leaf = -1;
    [this.tree, this.#failed, this.#seen] = [tree, undefined, undefined];
    for (const id of this.#broken ?? []) if (!this.#stops.has(id)) this.#broken!.delete(id);
    for (const key of tree.checks.byKey.keys()) this.#hasChanged(key, this.#agent.blackboard.get(key), null);
  }

  beginTrace(): void {
    this.#start = trace.length;
    this.#firstDetail = trace.detailCount;
  }

  endTrace(): void {
    const leaf = lastLeaf(this.tree.isLeaf, this.#start);
    if (leaf >= 0) this.leaf = leaf;
    trace.length = this.#start;
    this.#start = NOT_TRACING;
    trace.detailCount = this.#firstDetail;
  }

  /** Undefined between ticks, and for the watched agent. */
  get keptTick(): KeptTick | undefined {
    if (this.#start === NOT_TRACING) return undefined;
    const { outline } = this.tree.engine;
    const details = trace.details
      .slice(this.#firstDetail, trace.detailCount)
      .filter(({ start }) => start === this.#start);
    const tell = (listener: Listener): void => replay(outline, this.#start, details, listener);
    const [values, wasRunning] = [new Map<string, unknown>(), new Map<number, boolean>()];
    for (const detail of details.toReversed()) if (!detail.tell) values.set(detail.key, detail.old);
    const note = (node: number, runs: boolean): undefined =>
      void wasRunning.set(node, wasRunning.get(node) ?? runs);
    tell({
      enter: (node, starting) => note(node, !starting),
      halt: (node) => note(node, true),
      result() {},
      write() {},
      log() {},
    });
    return { values, wasRunning, tell };
  }

  judgeRules(isWatched: boolean): void {
    const { rules, happened } = this.tree.checks;
    for (let at = 0; at < rules.length; at++) {
      const rule = rules[at]!;
      if (!(rule.any || isWatched) || !this.#breaks(rule)) this.#broken?.delete(rule.id);
      else if (!this.#broken?.has(rule.id)) {
        (this.#broken ??= new Set()).add(rule.id);
        this.#stops.hit ??= { agent: this.#agent, id: rule.id };
      }
    }
    for (let at = 0; at < happened.length; at++) if (happened[at] === this.#agent) happened[at] = undefined;
  }

  /** The engine calls it for the root alone, since the tree's own tick does not come back here. */
  walk(agent: Agent): Status {
    return this.tree.tick(agent);
  }

  enter(node: number, starting: boolean): undefined {
    if (this.tree.isLeaf[node]) this.leaf = node;
    this.#check(node, starting ? 'start' : 'resume');
  }

  result(node: number, status: Status): void {
    if (status !== Running) this.#check(node, status === Succeeded ? 'success' : 'failure');
  }

  halt(node: number, by: number): void {
    this.#keep((listener) => listener.halt(node, by));
    this.#check(node, 'halt');
  }

  write(node: number, key: string, value: unknown, old?: unknown): void {
    if (this.#start !== NOT_TRACING) {
      const detail = addDetail(this.#start, undefined);
      detail.node = node;
      detail.key = key;
      detail.value = value;
      detail.old = old;
    }
    const { byKey } = this.tree.checks;
    const check = byKey.size > 0 && byKey.get(key);
    if (check && this.#hasChanged(key, value ?? null, old ?? null) && node !== BY_USER) check(this.#agent);
  }

  timer(node: number, timer: Timer): void {
    this.#keep((listener) => listener.timer?.(node, timer));
  }

  scores(node: number, scores: readonly number[]): void {
    this.#keep((listener) => listener.scores?.(node, scores));
  }

  event(name: string, value: unknown): void {
    this.#keep((listener) => listener.event?.(name, value));
  }

  log(node: number, level: LogLevel, text: string): void {
    this.#keep((listener) => listener.log(node, level, text));
  }

  #keep(tell: Detail['tell']): void {
    if (this.#start !== NOT_TRACING) addDetail(this.#start, tell);
  }

  #check(node: number, trigger: keyof NodeChecks): void {
    this.tree.checks.byNode[node]?.[trigger]?.(this.#agent);
  }

  #hasChanged(key: string, value: unknown, old: unknown): boolean {
    if (!isObject(value)) return !Object.is(value, old);
    const [seen, json] = [this.#seen?.get(key), wireValue(value)];
    (this.#seen ??= new Map()).set(key, json);
    return !isObject(old) || json !== (value === old ? seen : wireValue(old));
  }

  #breaks(rule: RuleCheck): boolean {
    const agent = this.#agent;
    if (this.#failed?.get(rule)?.every((value, at) => value === rule.inputs[at]!(agent))) return false;
    try {
      return isTruthy(rule.evaluate(agent));
    } catch {
      const values = rule.inputs.map((read) => read(agent));
      if (!values.some(isObject)) (this.#failed ??= new Map()).set(rule, values);
      return false;
    }
  }
}
