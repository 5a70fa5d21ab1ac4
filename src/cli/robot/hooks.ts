import { holds } from '../../debugger/breakpoints.ts';
import type { KeyReader } from '../../engine/expression.ts';
import type { WireStop } from '../../live/protocol.ts';
import { insertion, removal, unlocking } from './frames.ts';
import type { RobotLink } from './link.ts';

export type Forced = 'S' | 'F';

/**
 * Keeps a blocking hook before each node that has a stop or a result to force. Nodes are outline indexes.
 * The editor's wishes are noted at once, and only `update`, `release` and `removeAll` speak to the robot.
 */
export class Hooks {
  /** The node that the robot is blocked before. The robot would keep a release at any other time, for its next hit. */
  blockedAt: number | undefined;
  readonly #link: RobotLink;
  readonly #uids: readonly number[];
  readonly #inserted = new Set<number>();
  readonly #forced = new Map<number, Forced>();
  #stops: WireStop[] = [];

  constructor(link: RobotLink, uids: readonly number[]) {
    [this.#link, this.#uids] = [link, uids];
  }

  get areInserted(): boolean {
    return this.#inserted.size > 0;
  }

  /** A robot cannot be stopped on an outcome or a key: it tells of neither until it has moved on. */
  setStops(stops: readonly WireStop[]): void {
    this.#stops = stops
      .filter(({ on = 'tick' }) => on === 'tick' || on === 'start')
      .map((stop) => ({ ...stop }));
  }

  force(node: number, status: Forced): void {
    this.#forced.set(node, status);
  }

  forcedAt(node: number): Forced | undefined {
    return this.#forced.get(node);
  }

  forget(): void {
    this.#stops = [];
    this.#forced.clear();
  }

  /** A notice may be of a hook that has since been removed. */
  notice(node: number): void {
    if (this.#inserted.has(node)) this.blockedAt = node;
  }

  hasCondition(node: number): boolean {
    return this.#stops.some((stop) => stop.node === node && stop.condition !== undefined);
  }

  /** Every stop on the node counts its hit. */
  isStopHit(node: number, isRunning: boolean, keys: KeyReader): boolean {
    const met = this.#stops.filter(
      ({ node: at, on, condition }) =>
        at === node && !(on === 'start' && isRunning) && (condition === undefined || holds(condition, keys)),
    );
    return met.filter((stop) => stop.skip-- <= 0).length > 0;
  }

  async update(): Promise<void> {
    const wanted = this.#wanted();
    for (const node of this.#inserted) {
      if (wanted.has(node) || node === this.blockedAt) continue;
      this.#inserted.delete(node);
      await this.#link.ask('R', removal(this.#uids[node]!));
    }
    for (const node of wanted) {
      if (this.#inserted.has(node)) continue;
      this.#inserted.add(node);
      await this.#link.ask('I', insertion(this.#uids[node]!));
    }
  }

  async release(): Promise<void> {
    const node = this.blockedAt;
    if (node === undefined) return;
    const forced = this.#forced.get(node);
    this.#forced.delete(node);
    this.blockedAt = undefined;
    const isLast = !this.#wanted().has(node);
    if (isLast) this.#inserted.delete(node);
    await this.#link.ask('U', unlocking(this.#uids[node]!, forced, isLast));
  }

  /** This lets a blocked robot go on. The stops are kept for the next `update`, but no result is forced late. */
  async removeAll(): Promise<void> {
    const wereInserted = this.areInserted;
    this.#inserted.clear();
    this.#forced.clear();
    this.blockedAt = undefined;
    if (wereInserted) await this.#link.ask('A');
  }

  #wanted(): Set<number> {
    const nodes = [...this.#stops.map(({ node }) => node ?? -1), ...this.#forced.keys()];
    return new Set(nodes.filter((node) => this.#uids[node] !== undefined));
  }
}
