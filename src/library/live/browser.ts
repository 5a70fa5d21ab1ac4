import { GameLink } from './game-link.ts';
import type { ConnectOptions, Connection, Programs } from './options.ts';

export type { ConnectOptions, Connection };

/** Lets the editor on this machine debug the programs' agents, whenever it is there. */
export function connect(programs: Programs, options: ConnectOptions = {}): Connection {
  return new GameLink(programs, options, {
    open: (address) => new WebSocket(address),
    drop: (socket) => socket.close(),
  });
}
