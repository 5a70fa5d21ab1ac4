import { OUTSIDE } from '../../engine/events.ts';
import type { Status } from '../../engine/status.ts';
import { DEFAULT_PORT, LINK_LIMITS, LINK_PATHS, PROTOCOL_VERSION, USUAL_ABILITIES } from '../../live/link.ts';
import type { MessageToGame } from '../../live/protocol.ts';
import { describeError } from '../../model/problem.ts';
import type { GameAgent, Supervisor } from '../agent.ts';
import type { GameProgram } from '../program.ts';
import { AnyStops } from './any-stops.ts';
import { applyEdit, entryName, projectText, taskNames } from './announced.ts';
import { checkedPrograms } from './checked-programs.ts';
import type { ConnectOptions, Programs } from './options.ts';
import type { KeptTick } from './probe.ts';
import { Probes } from './probes.ts';
import { type Entry, Roster } from './roster.ts';
import { activitiesOf } from './survey.ts';
import { Watch } from './watch.ts';
import { BEATS_A_SECOND, type Platform, Wire } from './wire.ts';
import { wireName } from './wire-value.ts';

interface AnnouncedTree {
  readonly program: GameProgram;
  /** Undefined for the entry. */
  readonly tree: string | undefined;
  /** Whether the editor has it. Undefined until that has been tried. */
  isSent?: boolean;
}

/** A page that is frozen never answers. */
const PONG_BEATS = 3 * BEATS_A_SECOND;

/** The game's end of the live link: see docs/live-protocol.md. */
export class GameLink implements Supervisor {
  readonly #programs: readonly GameProgram[];
  /** A tree's id, as a program of the protocol, is its place here plus one. */
  readonly #trees: AnnouncedTree[] = [];
  readonly #wire: Wire;
  readonly #timer: ReturnType<typeof setInterval>;
  readonly #roster = new Roster();
  readonly #warned = new Set<string>();
  readonly #anyStops = new AnyStops(() => this.#pace === 'held');
  readonly #probes = new Probes(this.#anyStops, ({ owner, tree }) => this.#idOf(owner, tree));
  #watch: Watch | undefined;
  /** `finishing` is a hold that lets a step's frame end, or agents ticked after the watched one would never move. */
  #pace: 'running' | 'stepping' | 'finishing' | 'held' = 'running';
  #step = 0;
  /** Those that the editor has yet to answer. No tree is ticked until it has, or its beats have run out. */
  #pings = 0;
  #beatsToPong = 0;
  #lastSurvey = '';

  constructor(
    programs: Programs,
    { name = 'Game', port = DEFAULT_PORT }: ConnectOptions,
    platform: Platform,
  ) {
    this.#programs = checkedPrograms(programs, port);
    for (const program of this.#programs) {
      program.supervisor?.close();
      program.supervisor = this;
    }
    this.#wire = new Wire(`ws://127.0.0.1:${port}${LINK_PATHS.game}`, platform, {
      opened: () => this.#greet(name),
      received: (message) => this.#obey(message),
      closed: () => {
        this.#probes.isSurveying = false;
        this.#obey({ type: 'watch', agent: null });
      },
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
    if (this.#pace === 'running' && this.#anyStops.hit === undefined && this.#pings === 0) {
      const { listener } = agent;
      if (listener === undefined) {
        if (!this.#probes.areWanted) return (entry.status = agent.runTick(dt));
      } else if (listener === entry.probe && !entry.probe.tree.isStale)
        return this.#tickTraced(agent, entry, dt);
    }
    return this.#tickOrHold(agent, entry, dt);
  }

  forget(agent: GameAgent): void {
    if (this.#anyStops.hit?.agent === agent) this.#holdIfHit(false);
    this.#roster.remove(agent);
    if (this.#watch?.agent !== agent) return void (agent.listener = undefined);
    this.#watch.flush();
    this.#watchInstead(undefined);
  }

  /** A game may well dispose of an agent in the tick of its hit, and the next hit would take the editor away from it. */
  #watchInstead(agent: GameAgent | undefined): void {
    this.#startWatching(agent);
    if (agent) return;
    if (!this.#anyStops.isSet) this.#pace = 'running';
    else if (this.#pace === 'stepping') this.#hold();
  }

  #tickOrHold(agent: GameAgent, entry: Entry, dt: number): Status {
    if (this.#anyStops.hit || this.#watch?.agent === agent)
      this.#holdIfHit(this.#watch?.agent.node === OUTSIDE && this.#watch.flush());
    if (this.#pace === 'held' || (this.#pace === 'finishing' && entry.step === this.#step))
      return entry.status;
    agent.takeEdit();
    const watch = this.#watch?.agent === agent ? this.#watch : undefined;
    const probe = this.#probes.fit(agent, entry, watch);
    // A hit that is due and still here waits for room in the socket.
    if (this.#pings > 0 || this.#anyStops.hit?.agent.node === OUTSIDE) return entry.status;
    entry.step = this.#step;
    if (!watch) return probe ? this.#tickTraced(agent, entry, dt) : (entry.status = agent.runTick(dt));
    try {
      return (entry.status = agent.runTick(dt));
    } catch (error) {
      watch.threw(error);
      throw error;
    } finally {
      agent.node = OUTSIDE;
      probe?.judgeRules(true);
      if (watch === this.#watch) this.#holdIfHit(watch.flush(dt) || this.#pace === 'stepping');
    }
  }

  #tickTraced(agent: GameAgent, entry: Entry, dt: number): Status {
    const probe = entry.probe!;
    probe.beginTrace();
    try {
      return (entry.status = agent.runTick(dt));
    } catch (error) {
      probe.log(agent.node, 'fault', describeError(error));
      agent.node = OUTSIDE;
      throw error;
    } finally {
      probe.judgeRules(false);
      if (this.#anyStops.hit !== undefined) this.#holdIfHit(false, dt);
      probe.endTrace();
    }
  }

  /** Holds for the watched agent's own reason, or for a hit by any agent, which it then watches. */
  #holdIfHit(hasOwnReason: boolean, dt?: number): void {
    const { hit } = this.#anyStops;
    const entry = hit && this.#roster.listed.get(hit.agent);
    // An agent that is ticking another reports its hit when its own tick ends.
    const isDue = entry && hit.agent.node === OUTSIDE && this.#wire.backlog <= LINK_LIMITS.backlogBytes;
    if (isDue || !entry) this.#anyStops.hit = undefined;
    if (!isDue) return hasOwnReason ? this.#hold() : undefined;
    this.#listAgents();
    this.#wire.send({ type: 'hit', agent: entry.id, id: hit.id, node: hit.node });
    if (hit.agent !== this.#watch?.agent) {
      this.#pace = 'held';
      this.#startWatching(hit.agent, entry.probe?.keptTick, dt);
    }
    this.#hold();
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
    if (--this.#beatsToPong === 0) this.#pings = 0;
    this.#holdIfHit(!!this.#watch?.flush());
    if (this.#pace !== 'held') for (const agent of this.#roster.age()) this.forget(agent);
    this.#listAgents();
    this.#survey();
  }

  #greet(name: string): void {
    this.#wire.send({
      type: 'hello',
      version: PROTOCOL_VERSION,
      name: wireName(name),
      can: [...USUAL_ABILITIES, 'any', 'survey'],
    });
    for (const known of this.#trees) known.isSent = undefined;
    for (const program of this.#programs) if (program.version.engines.has(undefined)) this.#idOf(program);
    this.#roster.hasChanged = true;
    this.#listAgents();
  }

  /** Announces the tree if that is yet to do. Undefined if the editor cannot have it. */
  #idOf(program: GameProgram, chosen?: string): string | undefined {
    const tree = chosen === entryName(program.version) ? undefined : chosen;
    let at = this.#trees.findIndex((known) => known.program === program && known.tree === tree);
    if (at < 0) at = this.#trees.push({ program, tree }) - 1;
    const id = String(at + 1);
    if (at >= LINK_LIMITS.programs) this.#warn(`The editor can show at most ${LINK_LIMITS.programs} trees.`);
    else if ((this.#trees[at]!.isSent ??= this.#announce(id, program, tree))) return id;
    else this.#warn('A project is too large to send to the editor.');
    return undefined;
  }

  #announce(id: string, program: GameProgram, tree: string | undefined): boolean {
    const project = projectText(program.version, tree);
    const isSent = this.#wire.send({ type: 'program', program: id, project, tasks: taskNames(program) });
    this.#awaitStops();
    return isSent;
  }

  /** Lets the editor set its stops for any agent in a tree that is new to it, so that no hit is missed. */
  #awaitStops(): void {
    if (!this.#anyStops.isForAny || !this.#wire.send({ type: 'ping' })) return;
    this.#pings++;
    this.#beatsToPong = PONG_BEATS;
  }

  #listAgents(): void {
    if (!this.#roster.hasChanged || this.#wire.backlog > LINK_LIMITS.backlogBytes) return;
    this.#roster.hasChanged = false;
    const agents = [...this.#roster.listed].flatMap(([{ host }, { id, name }]) => {
      const program = this.#idOf(host.owner, host.tree);
      return program ? [{ id, name, program }] : [];
    });
    if (!this.#wire.send({ type: 'agents', agents }))
      this.#warn("The agents' names are too long to send to the editor.");
  }

  #obey(message: MessageToGame): void {
    switch (message.type) {
      case 'watch':
        if (message.agent === null) {
          this.#obey({ type: 'anyStops', stops: [], rules: [] });
          [this.#anyStops.isSet, this.#pings] = [false, 0];
        }
        return this.#watchInstead(this.#roster.withId(message.agent));
      case 'anyStops':
        this.#anyStops.set(message.stops, message.rules);
        return this.#renewProbes();
      case 'survey':
        [this.#probes.isSurveying, this.#lastSurvey] = [message.on, ''];
        this.#renewProbes();
        return this.#survey();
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
      case 'send':
        if (message.event !== '') this.#watch?.agent.send(message.event, message.value);
        return;
      case 'edit':
        return this.#edit(this.#trees[Number(message.program) - 1], message.project);
      case 'pong':
        if (this.#pings > 0) this.#pings--;
        return;
      case 'force':
        return;
      case 'rejected':
        return this.#warn(`The editor refused the link. ${message.message}`);
    }
  }

  #startWatching(agent: GameAgent | undefined, kept?: KeptTick, dt?: number): void {
    const before = this.#watch;
    before?.end();
    const watch = (this.#watch = agent && new Watch(agent, this.#roster.see(agent).id, this.#wire));
    watch?.begin(kept);
    if (kept) watch?.tell(kept, dt);
    for (const one of [before?.agent, agent]) this.#fitProbe(one);
  }

  #fitProbe(agent: GameAgent | undefined): void {
    const entry = agent && this.#roster.listed.get(agent);
    if (entry) this.#probes.fit(agent, entry, this.#watch?.agent === agent ? this.#watch : undefined);
  }

  /** At once, so that the game's own writes are heard before an agent next ticks. */
  #renewProbes(): void {
    this.#probes.renew();
    for (const agent of this.#roster.listed.keys()) this.#fitProbe(agent);
  }

  #survey(): void {
    if (!this.#probes.isSurveying || this.#wire.backlog > LINK_LIMITS.backlogBytes) return;
    const text = JSON.stringify({ type: 'doing', activities: activitiesOf(this.#roster.listed) });
    if (text !== this.#lastSurvey) this.#wire.send((this.#lastSurvey = text));
  }

  /** The watched agent moves at once, and the others as they next tick. */
  #edit(target: AnnouncedTree | undefined, project: string): void {
    const entry = target && entryName(target.program.version);
    try {
      if (!target) throw new Error('The game has no such program.');
      applyEdit(target.program, target.tree, project);
    } catch (error) {
      this.#wire.send({ type: 'refused', message: describeError(error).slice(0, LINK_LIMITS.valueLength) });
      return;
    }
    const { program } = target;
    const watch = this.#watch?.agent.host.owner === program ? this.#watch : undefined;
    // Their indexes are the old tree's.
    watch?.setStops([]);
    this.#trees.forEach(
      (known, at) => known.program === program && this.#anyStops.forgetNodes(String(at + 1)),
    );
    this.#renewProbes();
    watch?.agent.takeEdit();
    watch?.flush();
    const edited = this.#trees.filter((known) => known.program === program);
    for (const known of edited) known.isSent = undefined;
    for (const { tree } of edited) this.#idOf(program, tree);
    // With another entry, agents that chose the old one or the new one belong to another program.
    if (entryName(program.version) !== entry) this.#roster.hasChanged = true;
    this.#listAgents();
    watch?.begin();
    this.#awaitStops();
  }

  /** Once, although the link meets the same trouble on every attempt. */
  #warn(text: string): void {
    if (!this.#warned.has(text)) console.warn(`Tickwood: ${text}`);
    this.#warned.add(text);
  }
}
