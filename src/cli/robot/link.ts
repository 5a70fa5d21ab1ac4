import { hasCode } from '../output.ts';
import type { RobotAddress } from './address.ts';
import { type RequestType, readNotice, readReply, requestHeader } from './frames.ts';
import type { Zeromq } from './zeromq.ts';

/** Well within the 5 s after which a robot gives up on its debugger. */
const REPLY_MS = 2000;
/** The tree and the blackboards may be megabytes long. */
const LONG_REPLY_MS = 15_000;
/** A subscription reaches the robot just after the handshake, and a notice before then is lost. */
const SUBSCRIBING_MS = 100;
const MOST_BYTES = 64 * 1024 * 1024;
const CONTROLLING: ReadonlySet<RequestType> = new Set(['I', 'U', 'R', 'A']);

export class NoAnswer extends Error {}
export class NewPublisher extends Error {}

/** The sockets to one publisher of a robot. After a `NoAnswer` or a `NewPublisher`, close it and make another. */
export class RobotLink {
  /** Of the latest reply. */
  protocol: number | undefined;
  /** Called with the uid of each hook that is hit. */
  onNotice: (uid: number) => void = () => {};
  /** Whether the robot has closed the connection, at any time. */
  hasDropped = false;
  /** The longest time between two replies since this was last reset, by a clock that runs during sleep too. */
  longestSilenceMs = 0;
  readonly #requests: Zeromq.Request;
  readonly #notices: Zeromq.Subscriber | undefined;
  #publisher: string | undefined;
  #serial = 0;
  #repliedAt = Date.now();
  #subscribedAt = Infinity;

  constructor(zeromq: typeof Zeromq, { host, port }: RobotAddress, mayControl: boolean) {
    const options = { linger: 0, ipv6: host.startsWith('['), maxMessageSize: MOST_BYTES };
    this.#requests = new zeromq.Request({ ...options, immediate: true, sendTimeout: REPLY_MS });
    this.#requests.events.on('disconnect', () => {
      this.hasDropped = true;
      // The reply to a request that was under way will never come.
      this.close();
    });
    this.#requests.connect(`tcp://${host}:${port}`);
    if (!mayControl) return;
    this.#notices = new zeromq.Subscriber({
      ...options,
      heartbeatInterval: 1000,
      heartbeatTimeout: REPLY_MS,
    });
    this.#notices.events
      .on('handshake', () => (this.#subscribedAt = performance.now()))
      .on('disconnect', () => (this.#subscribedAt = Infinity));
    this.#notices.subscribe();
    this.#notices.connect(`tcp://${host}:${port + 1}`);
    this.#listen(this.#notices).catch(() => (this.#subscribedAt = Infinity));
  }

  /** Without notices, a hook would block the robot and nobody would know. */
  get hearsNotices(): boolean {
    return performance.now() - this.#subscribedAt >= SUBSCRIBING_MS;
  }

  /** One at a time. */
  async ask(type: RequestType, argument?: string): Promise<Buffer> {
    if (CONTROLLING.has(type) && !this.#notices) throw new Error(`The request ${type} needs --control.`);
    const header = requestHeader(type, ++this.#serial);
    const { protocol, publisher, body } = readReply(header, await this.#exchange(type, header, argument));
    this.longestSilenceMs = Math.max(this.longestSilenceMs, Date.now() - this.#repliedAt);
    [this.protocol, this.#repliedAt] = [protocol, Date.now()];
    if (publisher !== (this.#publisher ??= publisher)) throw new NewPublisher();
    return body;
  }

  close(): void {
    for (const socket of [this.#requests, this.#notices]) if (socket?.closed === false) socket.close();
  }

  async #exchange(type: RequestType, header: Buffer, argument: string | undefined): Promise<Buffer[]> {
    try {
      this.#requests.receiveTimeout = type === 'T' || type === 'B' ? LONG_REPLY_MS : REPLY_MS;
      await this.#requests.send(argument === undefined ? header : [header, argument]);
      return await this.#requests.receive();
    } catch (error) {
      throw this.hasDropped || hasCode(error, 'EAGAIN') ? new NoAnswer() : error;
    }
  }

  async #listen(notices: Zeromq.Subscriber): Promise<void> {
    for await (const frames of notices) {
      const uid = readNotice(frames);
      if (uid !== undefined) this.onNotice(uid);
    }
  }
}
