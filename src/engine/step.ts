import type { Agent } from './agent.ts';
import { type NodeLogic, Progress, type TaskCall, type Tick } from './node-logic.ts';
import { Failed, GameStatus, type Outcome, Running, type Status, Succeeded } from './status.ts';

// A constant is folded into the compiled loop, where a member of an object is loaded each time.
const { Running: GAME_RUNNING, Succeeded: GAME_SUCCEEDED, Failed: GAME_FAILED } = GameStatus;

/** A node, linked to those around it so that a loop can go through a tree without a call for each. */
export class Step {
  // What the loop reads for every task comes first, so that it is fetched from memory together.
  readonly index: number;
  readonly task: TaskCall | undefined;
  /** The step that does the next work, as far as the `carryOn` nodes straight above it decide that. */
  afterSuccess: Step | undefined;
  afterFailure: Step | undefined;
  readonly tick: Tick | undefined;
  readonly carryOn: Outcome | undefined;
  readonly children: readonly Step[];
  /** The step that does the first work when this one starts. */
  readonly first: Step;
  parent: Step | undefined;
  next: Step | undefined;
  /** The result on which its parent goes on to `next`, or 0 if there is none. */
  passOn: Outcome | 0 = 0;
  /** Its parent's progress while it is the current child. */
  place = 0;

  constructor(index: number, { tick, task, carryOn }: NodeLogic, children: readonly Step[]) {
    this.index = index;
    this.tick = tick;
    this.task = task;
    this.carryOn = carryOn;
    this.children = children;
    this.first = carryOn ? children[0]!.first : this;
  }

  /** Links all that is below it. */
  link(): this {
    this.children.forEach((child, position) => {
      child.parent = this;
      child.place = position + 1;
      child.next = this.children[position + 1];
      if (this.carryOn) {
        if (child.next) child.passOn = this.carryOn;
        const following = child.next?.first;
        child.afterSuccess = (this.carryOn === Succeeded && following) || this.afterSuccess;
        child.afterFailure = (this.carryOn === Failed && following) || this.afterFailure;
      }
      child.link();
    });
    return this;
  }

  /** The child that a `carryOn` node is at. Saved data that was tampered with may name none. */
  childAt(progress: number): Step {
    return this.children[progress === 0 ? 0 : progress - 1] ?? this.children[0]!;
  }

  /** Ticks any node but a `carryOn` one. The caller has the agent's `progress` and `base` at hand. */
  work(agent: Agent, progress: Uint16Array, base: number): Status {
    const status = this.start(agent, progress, base);
    if (this.task !== undefined && status !== Running) progress[base + this.index] = Progress.Idle;
    return status;
  }

  /** `work` for a node that is known to be idle, where a task that ends at once has nothing to clear. */
  start(agent: Agent, progress: Uint16Array, base: number): Status {
    const { task, index } = this;
    if (task === undefined) return this.tick!(agent);
    const { call } = task;
    let result: unknown;
    agent.node = index;
    try {
      result = call(agent.actor, agent);
    } catch (error) {
      // It has started all the same, so it stays running until it ends or is halted.
      progress[base + index] = 1;
      throw error;
    }
    if (task.isPlain) {
      // Booleans first, so that the other comparisons see only strings and stay as fast.
      if (result === true) return Succeeded;
      if (result === false) return Failed;
      if (result === GAME_SUCCEEDED) return Succeeded;
      if (result === GAME_FAILED) return Failed;
    }
    const status = result === GAME_RUNNING ? Running : task.settle(agent, result);
    if (status === Running) progress[base + index] = 1;
    return status;
  }
}
