import type { Outline } from '../../engine/outline.ts';
import type { GameMessage } from '../../live/protocol.ts';
import {
  FAILURE,
  IDLE,
  KEPT_TRANSITIONS,
  RUNNING,
  RobotRefusal,
  SUCCESS,
  type Transition,
  WAS,
  readStatuses,
  readTransitions,
} from './frames.ts';
import type { RobotLink } from './link.ts';

type Changes = Extract<GameMessage, { type: 'changes' }>;
type Standing = Pick<Extract<GameMessage, { type: 'watching' }>, 'running' | 'ended' | 'time'>;

const LETTERS = ['I', 'R', 'S', 'F'] as const;
/** A robot's time that is further ahead of ours means that its clock was set. */
const AHEAD_SECONDS = 1;

const now = (): number => performance.now() / 1000;

/** Follows the status of a robot's nodes, which it names by outline index, on this process's clock. */
export class Statuses {
  /** Transitions were lost. Nothing more is gathered until `resynchronise`. */
  isLost = false;
  /** Otherwise the robot is too old, and its statuses are sampled. */
  hasTransitions = true;
  readonly #link: RobotLink;
  readonly #outline: Outline;
  readonly #indexes: ReadonlyMap<number, number>;
  /** As the robot's list of statuses would have them. */
  readonly #codes: Uint8Array;
  #changes: Changes['changes'] = [];
  /** Our time at the robot's zero. */
  #origin = 0;
  #time = 0;

  constructor(link: RobotLink, outline: Outline, indexes: ReadonlyMap<number, number>) {
    [this.#link, this.#outline, this.#indexes] = [link, outline, indexes];
    this.#codes = new Uint8Array(outline.length);
  }

  /** Finds out whether the robot has transitions. Unlike `r`, asking for them starts nothing. */
  async probe(): Promise<void> {
    await this.#link.ask('t').catch((error: unknown) => {
      if (!(error instanceof RobotRefusal)) throw error;
      this.hasTransitions = false;
    });
  }

  async stop(): Promise<void> {
    if (this.hasTransitions) await this.#link.ask('r', 'stop');
  }

  isRunning(node: number): boolean {
    return this.#codes[node] === RUNNING;
  }

  /** Starts afresh from the robot's list. It stays lost if the robot overflows even meanwhile. */
  async resynchronise(): Promise<Standing> {
    if (this.hasTransitions) await this.#link.ask('r', 'start');
    this.#origin = now();
    this.#time = Math.max(this.#time, this.#origin);
    this.#codes.set(await this.#sample());
    // Some of these are older than the list, so they bring it up to date and are not reported.
    const meanwhile = this.hasTransitions ? readTransitions(await this.#link.ask('t')) : [];
    this.isLost = meanwhile.length >= KEPT_TRANSITIONS;
    if (!this.isLost) meanwhile.forEach((transition) => this.#note(transition));
    this.#changes = [];
    // A publisher that was made during a run has not seen the nodes start that were running then.
    for (const { index, parent } of this.#outline.toReversed())
      if (parent && this.isRunning(index) && this.#codes[parent.index] === IDLE)
        this.#codes[parent.index] = RUNNING;
    // The mark of an idle node's last result outlasts its round, so past the running nodes it is an earlier round's.
    const last = this.#codes.lastIndexOf(RUNNING);
    const codes = [...this.#codes].map((code, node) =>
      last >= 0 && node > last && code >= WAS ? IDLE : code,
    );
    return {
      running: codes.flatMap((code, node) => (code === RUNNING ? [node] : [])),
      ended: codes.flatMap((code, node): [number, 'S' | 'F'][] =>
        code % WAS === SUCCESS ? [[node, 'S']] : code % WAS === FAILURE ? [[node, 'F']] : [],
      ),
      time: this.#time,
    };
  }

  /** Gathers what has changed, and says how many transitions the robot had. */
  async poll(): Promise<number> {
    const asked = now();
    if (!this.hasTransitions) {
      this.#time = asked;
      this.#compare(await this.#sample());
      return 0;
    }
    const transitions = readTransitions(await this.#link.ask('t'));
    this.isLost ||= transitions.length >= KEPT_TRANSITIONS;
    if (!this.isLost) {
      transitions.forEach((transition) => this.#note(transition));
      this.#time = Math.max(this.#time, asked);
    }
    return transitions.length;
  }

  take(): Changes {
    return { type: 'changes', changes: this.#changes.splice(0), time: this.#time };
  }

  async #sample(): Promise<Uint8Array> {
    const codes = new Uint8Array(this.#codes.length);
    for (const [uid, code] of readStatuses(await this.#link.ask('S'))) {
      const node = this.#indexes.get(uid);
      if (node !== undefined) codes[node] = code;
    }
    return codes;
  }

  #note([microseconds, uid, status]: Transition): void {
    const [node, letter, seconds] = [this.#indexes.get(uid), LETTERS[status], microseconds / 1e6];
    if (node === undefined || !letter) return;
    // The two clocks drift, and the robot's may be set. Moving the origin keeps the time between transitions.
    const time = this.#origin + seconds;
    if (time < this.#time || time > now() + AHEAD_SECONDS) this.#origin = this.#time - seconds;
    else this.#time = time;
    this.#codes[node] = status === IDLE ? WAS + (this.#codes[node]! % WAS) : status;
    this.#changes.push([this.#time, node, letter]);
  }

  /** Reports the difference between two samples: ends first and innermost first, then starts. */
  #compare(codes: Uint8Array): void {
    const changed = this.#outline.filter(({ index }) => codes[index] !== this.#codes[index]);
    const report = (node: number, status: number): void =>
      void this.#changes.push([this.#time, node, LETTERS[status] ?? 'I']);
    for (const { index } of changed.toSorted(
      (one, other) => one.end - other.end || other.index - one.index,
    )) {
      const [code, result] = [codes[index]!, codes[index]! % WAS];
      if (result > RUNNING && result !== this.#codes[index]) report(index, result);
      if (code === IDLE || code >= WAS) report(index, IDLE);
    }
    for (const { index } of changed) if (codes[index] === RUNNING) report(index, RUNNING);
    this.#codes.set(codes);
  }
}
