import { type Current, DrivenNode } from '../../../engine/driven-node.ts';
import { Progress } from '../../../engine/node-logic.ts';
import type { Instance } from '../../../engine/outline.ts';
import type { Scope } from '../../../engine/scope.ts';
import { type Outcome, type Result, SKIPPED, Status } from '../../../engine/status.ts';
import type { TaskWithHalt } from '../../../engine/task.ts';
import type { Project } from '../../../model/project.ts';
import { Slot } from '../nodes/record.ts';
import type { Release } from '../release.ts';
import { ScriptError } from '../script/parse.ts';
import type { Version } from '../version.ts';
import { Entries, changeState } from './entries.ts';
import { NodePorts } from './node-ports.ts';
import type { TickState } from './tick-state.ts';

const { Running, Succeeded, Failed } = Status;

export const IDLE = 0;
export type Stored = Status | typeof IDLE;

export function isOutcome(result: Result | Stored): result is Outcome {
  return result === Succeeded || result === Failed;
}

/** What one type of node does, beyond what all do. */
export interface Rules {
  /** `before` is its status before this tick, since a node with children is by now stored as running. */
  tick(node: RunningNode, before: Stored): Result;
  /** Comes before its memory is cleared and its children are reset. */
  onHalt?(node: RunningNode): void;
  /** Comes before each tick's first pass, while the node is running: where the library has a timer thread. */
  beforeTick?(node: RunningNode): void;
  onEdit?(node: RunningNode): void;
  /** What stands for these in the key of a run's state. Its time is left out unless this gives it. */
  stateKey?(node: RunningNode): { position?: number; count?: number; time?: number };
  /** The port that names an entry whose writes lower the node's flag. */
  readonly watches?: string;
  /** The port that Nav2 Humble reads only once, at load. */
  readonly readsAtLoad?: string;
  /** Always, or in that version. */
  readonly remembersWhenHalted?: true | Version;
  /** It can leave a child running without ticking it. */
  readonly passesOverRunning?: true;
  /** Most nodes that pass a skip on stay stored as running. This one keeps what it held before. */
  readonly skipsCleanly?: true;
}

/** What all of a tree's nodes share. */
export interface Surroundings extends Current {
  readonly project: Project;
  readonly version: Version;
  readonly release: Release;
  /** By key of the agent's blackboard, the type of the first port that names it. */
  readonly portTypes: ReadonlyMap<string, string | undefined>;
  readonly taskNamed: (name: string) => TaskWithHalt<unknown>;
  tickState: TickState;
}

export const PRECONDITIONS = [
  ['_failureIf', true, Failed],
  ['_successIf', true, Succeeded],
  ['_skipIf', true, SKIPPED],
  ['_while', false, SKIPPED],
] as const;

/** Unwinds a node's own work once the tick is aborted. */
const UNWIND = new Error('The tick was aborted.');

/** A node as the library's base class has it, over the state of the agent that is being ticked. */
export class RunningNode extends DrivenNode {
  readonly rules: Rules;
  readonly scope: Scope;
  readonly tree: Surroundings;
  readonly ports: NodePorts;

  constructor(instance: Instance, rules: Rules, scope: Scope, slot: number, tree: Surroundings) {
    super(instance, slot, tree);
    this.rules = rules;
    this.scope = scope;
    this.tree = tree;
    this.ports = new NodePorts(instance, tree.version, () => this.entries);
  }

  /** Its blackboard. What is written to it counts as written by this node. */
  get entries(): Entries {
    return new Entries(this.agent, this.scope, this.tree.portTypes);
  }

  /** What the library stores. A skip can leave a node stored as running although `isRunning` is false. */
  get status(): Stored {
    if (this.progress === Progress.Done) return this.read(Slot.Held) as Status;
    return this.isRunning ? Running : IDLE;
  }

  set status(status: Stored) {
    if (status === Running) this.progress = 1;
    else this.#hold(status);
  }

  get position(): number {
    return this.read(Slot.Position);
  }

  set position(value: number) {
    this.write(Slot.Position, value);
  }

  get count(): number {
    return this.read(Slot.Count);
  }

  set count(value: number) {
    this.write(Slot.Count, value);
  }

  /** A reading of the agent's clock. */
  get time(): number {
    return this.read(Slot.Time);
  }

  set time(value: number) {
    this.write(Slot.Time, value);
  }

  get flag(): number {
    return this.read(Slot.Flag);
  }

  set flag(value: number) {
    this.write(Slot.Flag, value);
  }

  stateKey(): number[] {
    const { position = this.position, count = this.count, time = 0 } = this.rules.stateKey?.(this) ?? {};
    return [this.status, position, count, time, this.flag];
  }

  tick(): Result {
    const { index, type } = this.instance;
    const { tickState } = this.tree;
    if (tickState.isAborted) throw UNWIND;
    tickState.visits++;
    const choice = this.enter();
    let result: Result = Failed;
    this.#guarded(() => {
      if (choice && !choice.isForced) return this.#take((result = choice.status));
      if (choice) this.reset(index);
      result = choice?.status ?? this.#precondition() ?? this.#work();
      if (isOutcome(result)) this.#conclude(result);
      if (type.role !== 'composite' && isOutcome(this.children[0]?.status ?? IDLE)) this.child.status = IDLE;
    });
    if (tickState.isAborted) {
      this.explain('an error stopped the tick');
      this.reset(index);
    }
    this.agent.listener?.result(index, tickState.isAborted ? Failed : result);
    if (tickState.isAborted && this.instance.parent) throw UNWIND;
    return tickState.isAborted ? Failed : result;
  }

  /** A tick that no parent is there to be unwound after. */
  tickAlone(): void {
    this.#guarded(() => this.tick());
  }

  /** Halts it if it is stored as running, and leaves it idle. */
  reset(by: number): void {
    if (this.status !== Running) return this.#hold(IDLE);
    this.reportHalt(by);
    this.#guarded(() => this.rules.onHalt?.(this));
    const remembers = this.rules.remembersWhenHalted;
    if (remembers !== true && remembers !== this.tree.version) this.forget();
    for (const child of this.children) child.reset(by);
    this.status = IDLE;
    if (this.#hasScript('_onHalted')) this.#guarded(() => this.ports.run('_onHalted'));
  }

  resetChild(position = 0): void {
    this.children[position]?.reset(this.instance.index);
  }

  resetChildren(from = 0): void {
    for (let position = from; position < this.children.length; position++) this.resetChild(position);
  }

  forget(): void {
    this.position = this.count = this.flag = 0;
  }

  /** How most controls end: with their children reset and their memory cleared. */
  finish(result: Result): Result {
    this.resetChildren();
    this.forget();
    return result;
  }

  /** Asks for another pass. Version 3 has no such thing. */
  wake(): void {
    if (this.tree.version === 4) changeState(this.agent, { isAwake: true });
  }

  /** Counts towards the cap on a tick's work. Call it before any loop that only data bounds. */
  goRound(): void {
    this.tree.tickState.countRound(this.instance);
    if (this.tree.tickState.isAborted) throw UNWIND;
  }

  /** For when a child has ended and more work remains: whether to return running now, for a new pass. */
  yields(childBefore: Stored): boolean {
    if (this.tree.version === 3 || childBefore !== IDLE) return false;
    this.goRound();
    this.wake();
    return true;
  }

  #take(result: Result): void {
    this.status = result === SKIPPED ? IDLE : result;
  }

  #work(): Result {
    const before = this.status;
    if (this.children.length > 0) this.status = Running;
    const result = this.rules.tick(this, before);
    if (result !== SKIPPED) this.status = result;
    else if (this.isRunning) this.#hold(this.rules.skipsCleanly ? before : Running);
    return result;
  }

  #precondition(): Result | undefined {
    const { status } = this;
    if (isOutcome(status)) return undefined;
    for (const [name, decisive, result] of PRECONDITIONS) {
      const applies = this.#hasScript(name) && (status === IDLE || name === '_while');
      if (!applies || this.ports.holds(name) !== decisive) continue;
      this.explain(`its ${name} ${this.ports.describeTest(name, decisive)}`);
      this.agent.listener?.precluded?.();
      this.reset(this.instance.index);
      return result;
    }
    return undefined;
  }

  #conclude(outcome: Outcome): void {
    this.status = outcome;
    for (const name of [outcome === Succeeded ? '_onSuccess' : '_onFailure', '_post'])
      if (this.#hasScript(name)) this.ports.run(name);
  }

  #hasScript(name: string): boolean {
    return this.tree.version === 4 && !!this.ports.text(name);
  }

  /** Turns an error in the work into a fault at this node, which aborts the tick. */
  #guarded(work: () => unknown): void {
    try {
      work();
    } catch (error) {
      if (error instanceof ScriptError) this.tree.tickState.abort(this.instance, error.message);
      else if (error !== UNWIND) throw error;
    }
  }

  /** Stores a status while the engine sees the node as not running. */
  #hold(status: Stored): void {
    this.progress = status === IDLE ? Progress.Idle : Progress.Done;
    this.write(Slot.Held, status);
  }
}
