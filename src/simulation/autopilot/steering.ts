// Aims at one node that has not run lately, then at another, with unsteered spells between.
import { type Instance, type Outline, pathTo } from '../../engine/outline.ts';
import { wishesFor } from './wishes.ts';

/** Times are readings of the agent's clock, and lists go by node index. */
export interface SteeringState {
  readonly ranAt: Float64Array;
  /** How many spells have failed to reach each node. */
  readonly tries: Uint16Array;
  /** The nodes that this spell has entered. */
  readonly entered: Uint8Array;
  /** In an unsteered spell there is none. */
  aim: number | undefined;
  /** Decides the spell's wishes. */
  seed: number;
  progressAt: number;
  endsAt: number;
  /** The leaf that last ran for the first time. */
  newest: number;
}

const NEVER = -1e9;
const STALE_SECONDS = 10;
const LONGEST_WAIT = 12;
/** After this many failed tries, a node counts as one that has run. */
const EAGER_TRIES = 12;

export function startingSteering({ length }: Outline): SteeringState {
  return {
    ranAt: new Float64Array(length).fill(NEVER),
    tries: new Uint16Array(length),
    entered: new Uint8Array(length),
    aim: undefined,
    seed: 0,
    progressAt: 0,
    endsAt: 0,
    newest: 0,
  };
}

export class Steering {
  /** From the root down to the aim. */
  path: readonly Instance[] = [];
  wishes: ReadonlyMap<number, boolean> = new Map();
  readonly #state: SteeringState;
  readonly #outline: Outline;
  readonly #questions: readonly string[];
  /** About how many seconds an action takes. */
  readonly #pace: number;
  readonly #random: () => number;

  constructor(
    state: SteeringState,
    outline: Outline,
    questions: readonly string[],
    pace: number,
    random: () => number,
  ) {
    this.#random = random;
    this.#state = state;
    this.#outline = outline;
    this.#questions = questions;
    this.#pace = pace;
    this.#follow();
  }

  /** Whether the aim has never run. */
  get isHurried(): boolean {
    const { aim, ranAt } = this.#state;
    return aim !== undefined && ranAt[aim] === NEVER;
  }

  get #patience(): number {
    return 0.3 + 1.6 * this.#pace;
  }

  isStalled(now: number): boolean {
    return this.path.length > 0 && now - this.#state.progressAt > this.#patience / 2;
  }

  beginTick(now: number): void {
    const state = this.#state;
    if (now < state.endsAt) return;
    if (state.aim !== undefined) {
      // Whatever blocked the way blocks it for all of that branch.
      const { index, end } = this.path.find((step) => !state.entered[step.index]) ?? this.path.at(-1)!;
      for (let at = index; at < end; at++) state.tries[at]!++;
      if (!this.isHurried || state.tries[state.aim]! > EAGER_TRIES) return this.#rest(now + 3 * this.#pace);
    }
    state.entered.fill(0);
    this.#aimAt(this.#nextAim(now), now);
  }

  /** The node has done its work, which a precondition can keep an entered one from doing. */
  ran(node: number, now: number): void {
    const state = this.#state;
    if (node === state.aim) this.#arrive(now);
    if (state.ranAt[node] === NEVER) state.newest = node;
    state.ranAt[node] = now;
  }

  enter(node: number, now: number): void {
    const state = this.#state;
    if (state.aim === undefined || state.entered[node]) return;
    state.entered[node] = 1;
    this.#allow(now);
  }

  /** A wait that the tree has begun is no reason to give up, the first time that a spell meets it. */
  wait(node: number, seconds: number, now: number): void {
    const state = this.#state;
    if (state.aim === undefined || state.entered[node] === 2 || this.#outline[node]?.type.interrupts) return;
    state.entered[node] = 2;
    this.#allow(now + Math.min(seconds, LONGEST_WAIT));
  }

  /** From a new node, it goes straight on to the next step of the same sequence. */
  #arrive(now: number): void {
    const { aim, ranAt } = this.#state;
    const next = this.#outline[this.#outline[aim!]!.end];
    const leaf = next && this.#outline.find(({ index, children }) => index >= next.index && !children.length);
    if (!this.isHurried) this.#rest(now + 4 * this.#pace);
    else if (leaf && next.parent!.type.logic === 'and' && ranAt[leaf.index] === NEVER)
      this.#aimAt(leaf.index, now);
    else this.#rest(now + this.#pace);
  }

  #aimAt(aim: number | undefined, now: number): void {
    const state = this.#state;
    state.aim = aim;
    state.seed = Math.floor(this.#random() * 2 ** 31);
    state.progressAt = now;
    state.endsAt = now + this.#patience;
    this.#follow();
  }

  #allow(time: number): void {
    const state = this.#state;
    state.progressAt = Math.max(state.progressAt, time);
    state.endsAt = state.progressAt + this.#patience;
  }

  #rest(until: number): void {
    this.#state.aim = undefined;
    this.#state.endsAt = until;
    this.#follow();
  }

  /** The least tried leaf that has never run, looking on from the newest. Failing that, any that has not run lately. */
  #nextAim(now: number): number | undefined {
    const { ranAt, tries, newest } = this.#state;
    const { length } = this.#outline;
    const stale = this.#outline.flatMap(({ index, children }) =>
      children.length === 0 && now - ranAt[index]! > STALE_SECONDS ? index : [],
    );
    const fresh = stale.filter((index) => ranAt[index] === NEVER && tries[index]! <= EAGER_TRIES);
    const cost = (index: number): number => tries[index]! * length + ((index - newest + length) % length);
    return fresh.length > 0
      ? fresh.reduce((best, index) => (cost(index) < cost(best) ? index : best))
      : stale[Math.floor(this.#random() * stale.length)];
  }

  #follow(): void {
    const { aim, seed, tries } = this.#state;
    const instance = aim === undefined ? undefined : this.#outline[aim]!;
    this.path = instance ? pathTo(instance) : [];
    this.wishes = instance ? wishesFor(this.#questions, instance, seed, tries[instance.index]!) : new Map();
  }
}
