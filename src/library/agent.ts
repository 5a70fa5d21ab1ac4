import { type AgentOptions, Agent as EngineAgent } from '../engine/agent.ts';
import { DEFAULT_DT } from '../engine/clock.ts';
import { OUTSIDE } from '../engine/events.ts';
import type { Host, BaseProgram } from '../engine/program.ts';
import { GameStatus, Running, type Status, Succeeded } from '../engine/status.ts';
import type { Agent, SavedAgent, TaskContext } from './api.ts';
import type { GameProgram, Version } from './program.ts';
import { writeSaved } from './saved.ts';
import { insistEventName } from './team.ts';

/** Stands between a game and its agents' ticks, as the live link does. */
export interface Supervisor {
  tick(agent: GameAgent, dt: number): Status;
  forget(agent: GameAgent): void;
  close(): void;
}

/** An agent's `node` once it has been disposed of. */
const DISPOSED = -3;

/** The host of one tree, in one version of a program. */
export interface GameHost extends Host {
  readonly owner: GameProgram;
  readonly version: Version;
  /** The tree that its agents chose. Without one, they run the entry. */
  readonly tree: string | undefined;
}

const names = new WeakMap<GameAgent, string>();
/** Agents that were disposed of during a tick of their own, which has yet to end. */
const doomed: GameAgent[] = [];

function insistBetweenTicks({ node }: GameAgent, action: string): void {
  if (node === DISPOSED) throw new Error(`An agent cannot be ${action} after it has been disposed of.`);
  if (node !== OUTSIDE) throw new Error(`An agent cannot be ${action} from within its own tick.`);
}

function insistInCall({ node }: GameAgent, member: string): void {
  if (node < 0)
    throw new Error(`task.${member} holds only during the task's call: take it before the first await.`);
}

/** It adds no field and no private method to the engine's agent: each would cost every agent memory. */
export class GameAgent extends EngineAgent implements Agent<unknown>, TaskContext {
  constructor(program: BaseProgram, actor: unknown, options: AgentOptions & { readonly name?: string }) {
    super(program, actor, options);
    if (options.name !== undefined) names.set(this, String(options.name as unknown));
  }

  get name(): string | undefined {
    return names.get(this);
  }

  get host(): GameHost {
    return this.program.host as GameHost;
  }

  tick(dt = DEFAULT_DT): GameStatus {
    // One NaN in the clock would stop every timer for good.
    if (!Number.isFinite(dt) || dt < 0) throw new RangeError(`dt must be 0 or more seconds, but is ${dt}.`);
    if (this.node !== OUTSIDE) insistBetweenTicks(this, 'ticked');
    const { supervisor } = this.host.owner;
    try {
      const status = supervisor ? supervisor.tick(this, dt) : this.runTick(dt);
      if (status === Running) return GameStatus.Running;
      return status === Succeeded ? GameStatus.Succeeded : GameStatus.Failed;
    } finally {
      this.node = OUTSIDE;
      if (doomed.length > 0 && doomed.includes(this)) this.dispose();
    }
  }

  /** The tick itself, which a supervisor calls or holds back. */
  override runTick(dt: number): Status {
    this.takeEdit();
    return super.runTick(dt);
  }

  /** Moves to the program's latest version. */
  takeEdit(): void {
    const { owner, version } = this.host;
    if (owner.version !== version) owner.version.adopt!(this);
  }

  override send(name: string, value?: unknown): void {
    insistEventName(name);
    super.send(name, value);
  }

  save({ omit = [] }: { readonly omit?: readonly string[] } = {}): SavedAgent {
    insistBetweenTicks(this, 'saved');
    return writeSaved(this, omit);
  }

  dispose(): void {
    if (this.node === DISPOSED) return;
    if (!doomed.includes(this)) doomed.push(this);
    if (this.node !== OUTSIDE) return;
    try {
      this.haltAll();
    } finally {
      doomed.splice(doomed.indexOf(this), 1);
      this.host.owner.supervisor?.forget(this);
      this.retire();
      this.node = DISPOSED;
    }
  }

  get signal(): AbortSignal {
    insistInCall(this, 'signal');
    return this.host.owner.calls.signal(this, this.program.outline[this.node]!);
  }

  override get isStarting(): boolean {
    insistInCall(this, 'isStarting');
    return super.isStarting;
  }

  override get args(): readonly unknown[] {
    insistInCall(this, 'args');
    return super.args;
  }

  override get state(): unknown {
    insistInCall(this, 'state');
    return super.state;
  }

  override set state(value: unknown) {
    insistInCall(this, 'state');
    super.state = value;
  }
}
