import { type RunnableDialect, loadDialects } from '../../dialects/loader.ts';
import type { Connection, Hub } from '../../live/hub.ts';
import { LINK_LIMITS, PROTOCOL_VERSION } from '../../live/link.ts';
import type { GameListing, GameMessage, MessageToGame } from '../../live/protocol.ts';
import { describeError } from '../../model/problem.ts';
import type { RobotAddress } from './address.ts';
import { PROTOCOL, RobotRefusal } from './frames.ts';
import { NewPublisher, NoAnswer, RobotLink } from './link.ts';
import { Session } from './session.ts';
import type { Zeromq } from './zeromq.ts';

const DIALECT = 'btcpp';
const PROGRAM = 'tree';
const RECONNECT_MS = 100;
const RETRY_MS = 1000;
/** How long the second port gets to connect, before the robot is said to lack it. */
const NOTICES_MS = 1000;

export interface BridgeOptions {
  readonly zeromq: typeof Zeromq;
  readonly address: RobotAddress;
  readonly mayControl: boolean;
  /** Takes a line for the terminal. */
  readonly tell: (line: string) => void;
}

/** Stands for a robot in the hub, as a game with one agent, across the robot's restarts. */
export class Bridge {
  readonly #options: BridgeOptions;
  readonly #name: string;
  readonly #hub: Connection;
  readonly #running: Promise<void>;
  #session: Session | undefined;
  #sessions = 0;
  #note = '';
  #isStopped = false;
  #isWoken = false;
  #endNap: (() => void) | undefined;

  constructor(hub: Hub, options: BridgeOptions) {
    this.#options = options;
    this.#name = `${options.address.host}:${options.address.port}`.slice(-LINK_LIMITS.nameLength);
    const peer = { send: (message: MessageToGame) => this.#receive(message), backlog: () => 0, close() {} };
    this.#hub = hub.addGame(peer, 'robot');
    this.#send({ type: 'hello', version: PROTOCOL_VERSION, name: this.#name, can: [] });
    this.#say('Looking for the robot…');
    this.#running = this.#run();
  }

  /** Resolves once the robot has no hook of ours, or has failed to answer. */
  stop(): Promise<void> {
    this.#isStopped = true;
    this.#wake();
    return this.#session ? this.#running : Promise.resolve();
  }

  #send(message: GameMessage): void {
    this.#hub.receive(JSON.stringify(message));
  }

  #receive(message: MessageToGame): void {
    if (message.type !== 'rejected') return this.#session?.receive(message);
    this.#options.tell(`${this.#name}: The robot can no longer be shown. ${message.message}`);
    void this.stop();
  }

  /** Lists the robot's tree while there is a session. A new id tells the editor to attach again. */
  #say(note: string): void {
    if (note === this.#note) return;
    this.#note = note;
    this.#options.tell(`${this.#name}: ${note}`);
    const agents: GameListing['agents'] = this.#session
      ? [{ id: String(this.#sessions), name: 'Robot', program: PROGRAM }]
      : [];
    this.#send({ type: 'agents', agents, note: note.slice(0, LINK_LIMITS.valueLength) });
  }

  #wake(): void {
    this.#isWoken = true;
    this.#endNap?.();
  }

  async #nap(ms: number): Promise<void> {
    await new Promise<void>((resolve) => {
      if (ms === 0 || this.#isWoken || this.#isStopped) return void setImmediate(resolve);
      const timer = setTimeout(resolve, ms);
      this.#endNap = () => {
        clearTimeout(timer);
        resolve();
      };
    });
    this.#isWoken = false;
  }

  async #run(): Promise<void> {
    const { zeromq, address, mayControl } = this.#options;
    const dialect = (await loadDialects([DIALECT])).find(({ id }) => id === DIALECT)!;
    while (!this.#isStopped) {
      const link = new RobotLink(zeromq, address, mayControl);
      const fault = await this.#follow(link, dialect).catch((error: unknown) => error);
      // If this fails too, the robot lets go by itself, and the next link removes the hooks.
      await this.#session?.leave().catch(() => {});
      this.#session = undefined;
      link.close();
      if (this.#isStopped) break;
      this.#say(this.#describe(fault));
      await this.#nap(fault instanceof NewPublisher || fault instanceof NoAnswer ? RECONNECT_MS : RETRY_MS);
    }
    this.#hub.closed();
  }

  #describe(fault: unknown): string {
    if (fault === undefined || fault instanceof NewPublisher)
      return 'The robot has restarted, or loaded another tree.';
    if (!(fault instanceof NoAnswer)) return describeError(fault);
    return this.#sessions > 0
      ? 'The robot no longer answers. Waiting for it to come back.'
      : 'No robot answers yet. Waiting for a Groot2Publisher on that port.';
  }

  async #follow(link: RobotLink, dialect: RunnableDialect): Promise<void> {
    if (!(await this.#clearHooks(link))) return;
    const xml = (await link.ask('T')).toString();
    const { mayControl } = this.#options;
    const session = new Session(link, dialect, xml, {
      agent: String(++this.#sessions),
      mayControl,
      send: (message) => this.#send(message),
      wake: () => this.#wake(),
    });
    await session.start();
    const deadline = performance.now() + (mayControl ? NOTICES_MS : 0);
    while (!link.hearsNotices && performance.now() < deadline) await this.#nap(10);
    this.#session = session;
    this.#send({ type: 'program', program: PROGRAM, project: xml, dialect: DIALECT });
    while (!this.#isStopped) {
      const pause = await session.step();
      this.#say(session.note);
      await this.#nap(pause);
    }
  }

  /**
   * Any request switches on the hooks that a killed debugger has left, and keeps the robot blocked at them.
   * Where they may not be removed, this stays silent until the robot goes, and gives false.
   * Its request has one frame, which is all that version 3 can take.
   */
  async #clearHooks(link: RobotLink): Promise<boolean> {
    const listed = await link.ask('D').catch((error: unknown) => {
      if (!(error instanceof RobotRefusal)) throw error;
    });
    if (!listed?.includes('{')) return true;
    if (this.#options.mayControl && link.protocol === PROTOCOL) {
      await link.ask('A');
      this.#options.tell(`${this.#name}: Removed the hooks that were left on the robot.`);
      return true;
    }
    this.#say(
      'The robot has another debugger’s hooks, and watching would keep it blocked at them. Restart the robot, or run with --control to remove them.',
    );
    while (!link.hasDropped && !this.#isStopped) await this.#nap(RETRY_MS);
    return false;
  }
}
