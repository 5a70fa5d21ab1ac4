import { outlineTree } from '../../engine/outline.ts';
import type { RunnableDialect } from '../../dialects/loader.ts';
import type { Ability } from '../../live/link.ts';
import type { GameMessage, MessageToGame } from '../../live/protocol.ts';
import { plural } from '../../model/limits.ts';
import { entryTree } from '../../model/lookup.ts';
import { Blackboards } from './blackboards.ts';
import { KEPT_TRANSITIONS, PROTOCOL } from './frames.ts';
import { Hooks } from './hooks.ts';
import type { RobotLink } from './link.ts';
import { Statuses } from './statuses.ts';

/** In milliseconds. */
const EVERY = { poll: 10, sample: 40, unwatched: 500, report: 40, boards: 200, gap: 200, ping: 500 } as const;
/** After a reply that was a quarter full, the robot is asked again without a pause for this long. */
const HURRY_MS = 1000;
/** A page that has not answered for this long is frozen. */
const PAGE_MS = 4000;
/** After a longer silence the robot may have let go by itself, and would keep a release. */
const HEARTBEAT_MS = 3000;

export interface SessionOptions {
  readonly agent: string;
  readonly mayControl: boolean;
  readonly send: (message: GameMessage) => void;
  /** Asks for the next `step` now. */
  readonly wake: () => void;
}

/** Reports one running tree of a robot to the editor, and acts for the editor. */
export class Session {
  readonly #link: RobotLink;
  readonly #options: SessionOptions;
  readonly #statuses: Statuses;
  readonly #boards: Blackboards;
  readonly #hooks: Hooks;
  readonly #title: string;
  readonly #due = { report: 0, boards: 0, gap: 0, ping: 0 };
  /** What the editor has asked for since the last step. */
  #asked: 'watch' | 'leave' | undefined;
  #isWatched = false;
  #hold: 'held' | 'resumed' | undefined;
  #couldControl = false;
  #answeredAt = 0;
  #hurriesUntil = 0;

  constructor(link: RobotLink, dialect: RunnableDialect, xml: string, options: SessionOptions) {
    const { project, numbers = [], boards = new Map() } = dialect.readRunning!(xml, 'The robot’s tree');
    const tree = entryTree(project, dialect)!;
    const indexes = new Map(numbers.map((uid, node) => [uid, node]));
    [this.#link, this.#options] = [link, options];
    this.#title = `${tree.name}, of ${plural(numbers.length, 'node')}`;
    this.#statuses = new Statuses(link, outlineTree(project, tree, dialect), indexes);
    this.#boards = new Blackboards(link, boards);
    this.#hooks = new Hooks(link, numbers);
    link.onNotice = (uid) => {
      this.#hooks.notice(indexes.get(uid) ?? -1);
      options.wake();
    };
  }

  /** For the terminal and the Live tab. */
  get note(): string {
    const { fault } = this.#boards;
    return [
      `The robot runs ${this.#title}.`,
      this.#controlNote(),
      this.#statuses.hasTransitions ? [] : 'It is too old to list its changes, so brief ones are missed.',
      fault === undefined ? [] : `Its blackboards cannot be read. ${fault}`,
    ]
      .flat()
      .join(' ');
  }

  start(): Promise<void> {
    return this.#statuses.probe();
  }

  receive(message: MessageToGame): void {
    this.#answeredAt = performance.now();
    if (message.type === 'watch') {
      this.#asked = message.agent === this.#options.agent ? 'watch' : 'leave';
      this.#hooks.forget();
    } else if (message.type === 'stops') this.#hooks.setStops(message.stops);
    else if (message.type === 'force') this.#hooks.force(message.node, message.status);
    else if (message.type === 'resume' && this.#hold) this.#hold = 'resumed';
    this.#options.wake();
  }

  /** Does what is due, and gives the milliseconds until the next step. */
  async step(): Promise<number> {
    const asked = this.#asked;
    this.#asked = undefined;
    if (asked === 'leave') await this.leave();
    if (asked === 'watch') {
      await this.#letGo();
      this.#isWatched = true;
    }
    if (!this.#isWatched) {
      await this.#link.ask('S');
      return EVERY.unwatched;
    }
    // The robot's changes up to a hit are fetched after its notice, so that they are all there.
    const { blockedAt } = this.#hooks;
    if (asked === 'watch' || this.#canControl() !== this.#couldControl) await this.#reportAfresh();
    else if ((await this.#statuses.poll()) >= KEPT_TRANSITIONS / 4)
      this.#hurriesUntil = performance.now() + HURRY_MS;
    if (this.#isDue('report')) {
      const report = this.#statuses.take();
      // The editor's time stands still at a breakpoint, so that the stop stays its latest moment.
      if (!this.#hold || report.changes.length > 0) this.#options.send(report);
    }
    if (this.#statuses.isLost && (blockedAt !== undefined || this.#isDue('gap'))) {
      this.#options.send(this.#statuses.take());
      await this.#reportAfresh();
    }
    if (this.#isDue('boards')) await this.#reportBoards();
    await this.#control(blockedAt);
    if (performance.now() < this.#hurriesUntil && !this.#statuses.isLost) return 0;
    return this.#statuses.hasTransitions ? EVERY.poll : EVERY.sample;
  }

  /** Leaves the robot as it was found. */
  async leave(): Promise<void> {
    const wasWatched = this.#isWatched;
    this.#isWatched = false;
    await this.#letGo();
    if (wasWatched) await this.#statuses.stop();
  }

  #controlNote(): string {
    if (!this.#options.mayControl) return 'Watching only: --control adds breakpoints and forced results.';
    if (this.#link.protocol !== PROTOCOL)
      return `Watching only: the hooks of its protocol, version ${this.#link.protocol}, are not supported.`;
    return this.#link.hearsNotices
      ? 'Breakpoints stop it, and results can be forced.'
      : 'Watching only: the next port, on which it announces breakpoints, does not answer.';
  }

  #canControl(): boolean {
    return this.#link.protocol === PROTOCOL && this.#link.hearsNotices;
  }

  #isDue(task: 'report' | 'boards' | 'gap' | 'ping'): boolean {
    const isDue = performance.now() >= this.#due[task];
    if (isDue) this.#due[task] = performance.now() + EVERY[task];
    return isDue;
  }

  async #reportAfresh(): Promise<void> {
    const { agent, send } = this.#options;
    await this.#boards.poll();
    const standing = await this.#statuses.resynchronise();
    this.#couldControl = this.#canControl();
    const can: Ability[] = this.#couldControl ? ['stop', 'force'] : [];
    // A page that has recorded this robot before has missed whatever it did in between.
    send({ type: 'watching', agent, blackboard: this.#boards.entries(), ...standing, gap: true, can });
  }

  async #reportBoards(): Promise<void> {
    const began = performance.now();
    const events = await this.#boards.poll();
    // Large blackboards get a tenth of the time at most.
    this.#due.boards = Math.max(this.#due.boards, began + 10 * (performance.now() - began));
    if (events.length === 0) return;
    this.#options.send(this.#statuses.take());
    this.#options.send({ type: 'events', events });
  }

  async #letGo(): Promise<void> {
    if (this.#hold) this.#options.send({ type: 'released' });
    this.#hold = undefined;
    await this.#hooks.removeAll();
  }

  async #control(node: number | undefined): Promise<void> {
    if (!this.#canControl()) return this.#letGo();
    // A browser answers the socket's own pings even for a frozen page.
    if (this.#isDue('ping')) this.#options.send({ type: 'ping' });
    const hasLapsed = this.#link.longestSilenceMs > HEARTBEAT_MS;
    this.#link.longestSilenceMs = 0;
    if (hasLapsed || performance.now() - this.#answeredAt > PAGE_MS) return this.#letGo();
    if (node !== undefined && node === this.#hooks.blockedAt) await this.#answerHit(node);
    await this.#hooks.update();
  }

  async #answerHit(node: number): Promise<void> {
    const { send } = this.#options;
    const forced = this.#hooks.forcedAt(node);
    if (forced) {
      send(this.#statuses.take());
      send({
        type: 'events',
        events: [['log', node, 'info', `Forced to ${forced === 'S' ? 'succeed' : 'fail'}`]],
      });
    } else if (this.#hold === 'held') {
      return;
    } else if (this.#hold === undefined) {
      if (this.#hooks.hasCondition(node)) await this.#reportBoards();
      if (this.#hooks.isStopHit(node, this.#statuses.isRunning(node), this.#boards)) {
        send(this.#statuses.take());
        await this.#reportBoards();
        this.#hold = 'held';
        return send({ type: 'held', node });
      }
    }
    if (this.#hold === 'held') send({ type: 'released' });
    this.#hold = undefined;
    // A hook that is wanted next must be there before the robot goes on.
    await this.#hooks.update();
    await this.#hooks.release();
  }
}
