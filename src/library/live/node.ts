import { WebSocket } from 'ws';
import { GameLink } from './game-link.ts';
import type { ConnectOptions, Connection, Programs } from './options.ts';
import type { Socket } from './wire.ts';

function open(address: string): Socket {
  return new WebSocket(address, {
    perMessageDeflate: false,
    handshakeTimeout: 5000,
    // The link alone must not keep the process alive.
    finishRequest: (request) => request.on('socket', (socket) => socket.unref()).end(),
  }) as unknown as Socket;
}

/** As in browser.ts, for Node, which has no WebSocket of its own before version 22. */
export function connect(programs: Programs, options: ConnectOptions = {}): Connection {
  return new GameLink(programs, options, {
    open,
    drop: (socket) => (socket as unknown as WebSocket).terminate(),
  });
}
