import type { BaseProgram } from '../../engine/program.ts';
import type { GameAgent, GameHost } from '../agent.ts';
import type { AnyStops } from './any-stops.ts';
import { CheckedTree, Probe } from './probe.ts';
import type { Entry } from './roster.ts';
import type { Watch } from './watch.ts';

/** Gives agents their probes for as long as there is something to look for in them. */
export class Probes {
  isSurveying = false;
  areWanted = false;
  readonly #stops: AnyStops;
  readonly #idOf: (host: GameHost) => string | undefined;
  readonly #trees = new Map<BaseProgram, CheckedTree>();

  /** `idOf` gives a tree's id as a program of the protocol. */
  constructor(stops: AnyStops, idOf: (host: GameHost) => string | undefined) {
    this.#stops = stops;
    this.#idOf = idOf;
  }

  /** To be called when the stops, a program or `isSurveying` have changed. */
  renew(): void {
    for (const tree of this.#trees.values()) tree.isStale = true;
    this.#trees.clear();
    this.areWanted = this.isSurveying || !this.#stops.isEmpty;
  }

  /** Has the agent's probe hear it, through its watch if it has one. Undefined if it needs none. */
  fit(agent: GameAgent, entry: Entry, watch: Watch | undefined): Probe | undefined {
    let probe = this.areWanted && entry.beatsLeft > 0 ? this.#probeOf(agent, entry) : undefined;
    if (!watch && !this.isSurveying && !probe?.tree.checks.isForAny) probe = undefined;
    if (watch) watch.probe = probe;
    else if (agent.listener !== probe) agent.listener = probe;
    if (!this.areWanted) entry.probe = undefined;
    return probe;
  }

  #probeOf(agent: GameAgent, entry: Entry): Probe {
    const { probe } = entry;
    if (probe && probe.tree.engine === agent.program && !probe.tree.isStale) return probe;
    const { program: engine, host } = agent;
    if (!this.#trees.has(engine)) {
      // An agent that has yet to take an edit has the old tree's indexes.
      const isOld = host.version !== host.owner.version;
      const tree = new CheckedTree(engine, this.#stops.checksOf(engine, this.#idOf(host), isOld));
      tree.isStale = isOld;
      this.#trees.set(engine, tree);
    }
    (entry.probe ??= new Probe(agent, this.#stops)).use(this.#trees.get(engine)!);
    return entry.probe;
  }
}
