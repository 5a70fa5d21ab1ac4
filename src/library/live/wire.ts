import { LINK_LIMITS } from '../../live/link.ts';
import type { GameMessage, MessageToGame } from '../../live/protocol.ts';

export type Socket = Pick<
  WebSocket,
  'send' | 'close' | 'bufferedAmount' | 'onopen' | 'onmessage' | 'onclose' | 'onerror'
>;

/** What differs between browsers and Node. */
export interface Platform {
  open(address: string): Socket;
  /** Closes without waiting for the other end. */
  drop(socket: Socket): void;
}

export interface WireListener {
  opened(): void;
  received(message: MessageToGame): void;
  closed(): void;
}

/** How often the link does its housekeeping. */
export const BEATS_A_SECOND = 4;
const STALLED_BEATS = 10 * BEATS_A_SECOND;

function fits(text: string): boolean {
  const { messageBytes } = LINK_LIMITS;
  return text.length * 3 <= messageBytes || new TextEncoder().encode(text).length <= messageBytes;
}

/** A connection to the editor that comes back by itself, and never waits or throws. */
export class Wire {
  readonly #address: string;
  readonly #platform: Platform;
  readonly #listener: WireListener;
  #socket: Socket | undefined;
  #isOpen = false;
  #beats = 0;
  #lastDrained = 0;

  constructor(address: string, platform: Platform, listener: WireListener) {
    this.#address = address;
    this.#platform = platform;
    this.#listener = listener;
  }

  /** Bytes still unsent. Without a connection, more than any limit. */
  get backlog(): number {
    return this.#isOpen ? this.#socket!.bufferedAmount : Infinity;
  }

  /** False if there is no connection, or the message is too large. */
  send(message: GameMessage | string): boolean {
    const text = typeof message === 'string' ? message : JSON.stringify(message);
    if (!this.#isOpen || !fits(text)) return false;
    this.#socket!.send(text);
    return true;
  }

  /** Also gives up on a reader that has stalled, since unsent data would keep a Node process alive. */
  beat(): void {
    if (!this.#socket && this.#beats % BEATS_A_SECOND === 0) this.#open();
    this.#beats++;
    if (!this.#isOpen || this.backlog === 0) this.#lastDrained = this.#beats;
    if (this.#beats - this.#lastDrained > STALLED_BEATS) this.drop();
  }

  drop(): void {
    const socket = this.#socket;
    if (!socket) return;
    socket.onopen = socket.onmessage = socket.onclose = null;
    this.#socket = undefined;
    this.#isOpen = false;
    this.#platform.drop(socket);
    this.#listener.closed();
  }

  #open(): void {
    this.#guarded(() => {
      const socket = (this.#socket = this.#platform.open(this.#address));
      // A close follows every error.
      socket.onerror = () => {};
      socket.onclose = () => this.drop();
      socket.onopen = () => {
        this.#isOpen = true;
        this.#guarded(() => this.#listener.opened());
      };
      socket.onmessage = ({ data }) =>
        this.#guarded(() => this.#listener.received(JSON.parse(data as string) as MessageToGame));
    });
  }

  /** A page's policy may forbid the socket, and whatever holds the port may not be the editor. Both mean: try again later. */
  #guarded(action: () => void): void {
    try {
      action();
    } catch {
      this.drop();
    }
  }
}
