import type { Status } from '../../engine/status.ts';
import { DEFAULT_PORT, LINK_LIMITS, LINK_PATHS, PROTOCOL_VERSION } from '../../live/link.ts';
import type { MessageToGame } from '../../live/protocol.ts';
import { describeError } from '../../model/problem.ts';
import type { GameAgent, Owner, Supervisor } from '../agent.ts';
import { GameProgram } from '../program.ts';
import { adopt } from './adopt.ts';
import type { ConnectOptions, Programs } from './options.ts';
import { Roster } from './roster.ts';
import { Watch } from './watch.ts';
import { BEATS_A_SECOND, type Platform, Wire } from './wire.ts';
import { wireName } from './wire-value.ts';

function checked(programs: Programs, port: number): GameProgram[] {
  const list = [...new Set([programs].flat())];
  if (!list.every((program) => program instanceof GameProgram))
    throw new TypeError('connect takes what compile gave, or a list of those.');
  if (list.length > LINK_LIMITS.programs)
    throw new RangeError(`A game may connect at most ${LINK_LIMITS.programs} programs.`);
  if (!Number.isInteger(port) || port < 1 || port > 65_535)
    throw new RangeError(`port must be a number from 1 to 65535, but is ${JSON.stringify(port)}.`);
  return list;
}

/** The game's end of the live link: see docs/live-protocol.md. */
export class GameLink implements Supervisor {
  readonly #programs: readonly GameProgram[];
  /** The ids of the programs that the editor has. */
  readonly #announced = new Map<Owner, string>();
  readonly #wire: Wire;
  readonly #timer: ReturnType<typeof setInterval>;
  readonly #roster = new Roster();
  readonly #warned = new Set<string>();
  #watch: Watch | undefined;
  /** `finishing` is a hold that lets a step's frame end, or agents ticked after the watched one would never move. */
  #pace: 'running' | 'stepping' | 'finishing' | 'held' = 'running';
  #step = 0;

  constructor(
    programs: Programs,
    { name = 'Game', port = DEFAULT_PORT }: ConnectOptions,
    platform: Platform,
  ) {
    this.#programs = checked(programs, port);
    for (const program of this.#programs) {
      program.supervisor?.close();
      program.supervisor = this;
    }
    this.#wire = new Wire(`ws://127.0.0.1:${port}${LINK_PATHS.game}`, platform, {
      opened: () => this.#greet(name),
      received: (message) => this.#obey(message),
      closed: () => this.#startWatching(undefined),
    });
    this.#timer = setInterval(() => this.#beat(), 1000 / BEATS_A_SECOND);
    (this.#timer as { unref?: () => void }).unref?.();
    this.#wire.beat();
  }

  close(): void {
    clearInterval(this.#timer);
    this.#wire.drop();
    this.#roster.listed.clear();
    for (const program of this.#programs) if (program.supervisor === this) program.supervisor = undefined;
  }

  tick(agent: GameAgent, dt: number): Status {
    const entry = this.#roster.see(agent);
    const watch = this.#watch?.agent === agent ? this.#watch : undefined;
    if (watch?.flush()) this.#hold();
    if (this.#pace === 'held' || (this.#pace === 'finishing' && entry.step === this.#step))
      return entry.status;
    entry.step = this.#step;
    try {
      return (entry.status = agent.runTick(dt));
    } catch (error) {
      watch?.threw(error);
      throw error;
    } finally {
      if (watch && watch === this.#watch && (watch.flush(dt) || this.#pace === 'stepping')) this.#hold();
    }
  }

  forget(agent: GameAgent): void {
    this.#roster.remove(agent);
    if (this.#watch?.agent !== agent) return;
    this.#watch.flush();
    this.#startWatching(undefined);
  }

  #hold(): void {
    this.#pace = this.#pace === 'stepping' ? 'finishing' : 'held';
    queueMicrotask(() => {
      if (this.#pace === 'finishing') this.#pace = 'held';
    });
    this.#wire.send({ type: 'held' });
  }

  #beat(): void {
    this.#wire.beat();
    if (this.#watch?.flush()) this.#hold();
    if (this.#pace !== 'held') for (const agent of this.#roster.age()) this.forget(agent);
    this.#listAgents();
  }

  #greet(name: string): void {
    this.#wire.send({ type: 'hello', version: PROTOCOL_VERSION, name: wireName(name) });
    this.#announced.clear();
    for (const program of this.#programs) this.#announce(program);
    this.#roster.hasChanged = true;
    this.#listAgents();
  }

  #announce(program: GameProgram): void {
    const id = String(this.#programs.indexOf(program) + 1);
    if (this.#wire.send({ type: 'program', program: id, project: JSON.stringify(program.version.json) }))
      this.#announced.set(program, id);
    else this.#warn('A project is too large to send to the editor.');
  }

  #listAgents(): void {
    if (!this.#roster.hasChanged || this.#wire.backlog > LINK_LIMITS.backlogBytes) return;
    this.#roster.hasChanged = false;
    const agents = [...this.#roster.listed].flatMap(([{ owner }, { id, name }]) => {
      const program = this.#announced.get(owner);
      return program ? [{ id, name, program }] : [];
    });
    if (!this.#wire.send({ type: 'agents', agents }))
      this.#warn("The agents' names are too long to send to the editor.");
  }

  #obey(message: MessageToGame): void {
    switch (message.type) {
      case 'watch':
        return this.#startWatching(this.#roster.withId(message.agent));
      case 'stops':
        return this.#watch?.setStops(message.stops);
      case 'hold':
        this.#pace = 'held';
        return;
      case 'step':
        this.#step++;
        if (this.#watch) this.#pace = 'stepping';
        return;
      case 'resume':
        this.#pace = 'running';
        return;
      case 'set':
        return this.#watch?.set(message.key, message.value);
      case 'edit':
        return this.#edit(this.#programs[Number(message.program) - 1], message.project);
      case 'rejected':
        return this.#warn(`The editor refused the link. ${message.message}`);
    }
  }

  #startWatching(agent: GameAgent | undefined): void {
    if (this.#watch) this.#watch.agent.listener = undefined;
    this.#watch = agent && new Watch(agent, this.#roster.see(agent).id, this.#wire);
    this.#watch?.begin();
    if (!agent) this.#pace = 'running';
  }

  /** The watched agent moves at once, and the others as they next tick. */
  #edit(program: GameProgram | undefined, project: string): void {
    try {
      if (!program) throw new Error('The game has no such program.');
      program.version = { ...program.compile(project), adopt };
    } catch (error) {
      this.#wire.send({ type: 'refused', message: describeError(error).slice(0, LINK_LIMITS.valueLength) });
      return;
    }
    const watch = this.#watch?.agent.owner === program ? this.#watch : undefined;
    // Their indexes are the old tree's.
    watch?.setStops([]);
    watch?.agent.takeEdit();
    watch?.flush();
    this.#announce(program);
    watch?.begin();
  }

  /** Once, although the link meets the same trouble on every attempt. */
  #warn(text: string): void {
    if (!this.#warned.has(text)) console.warn(`Tickwood: ${text}`);
    this.#warned.add(text);
  }
}
