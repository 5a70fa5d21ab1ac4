import type { IncomingMessage, Server } from 'node:http';
import { type WebSocket, WebSocketServer } from 'ws';
import { Hub, type Peer } from '../live/hub.ts';
import { LINK_LIMITS, LINK_PATHS } from '../live/link.ts';
import { isLoopbackRequest, isOwnRequest } from './origin.ts';

/** An editor that has not answered a ping in this time is gone, and must not go on holding a game. */
const PING_MS = 15_000;

function peerOf<Message>(socket: WebSocket): Peer<Message> {
  return {
    send: (message) => socket.send(JSON.stringify(message)),
    backlog: () => socket.bufferedAmount,
    close: () => socket.close(1008),
  };
}

function dropWhenSilent(socket: WebSocket): void {
  let hasAnswered = true;
  const timer = setInterval(() => {
    if (!hasAnswered) return socket.terminate();
    hasAnswered = false;
    socket.ping();
  }, PING_MS).unref();
  socket.on('pong', () => (hasAnswered = true)).on('close', () => clearInterval(timer));
}

/** A game may be a page on any loopback port. The editor's end can control games, so it is for the editor's own page alone. */
function roleOf(request: IncomingMessage): 'game' | 'editor' | undefined {
  if (request.url === LINK_PATHS.game && isLoopbackRequest(request)) return 'game';
  return request.url === LINK_PATHS.editor && isOwnRequest(request) ? 'editor' : undefined;
}

/** Lets games and the editor meet through the server. Nothing here touches a file. */
export function serveLiveLink(server: Server): Hub {
  const hub = new Hub();
  const sockets = new WebSocketServer({ noServer: true, maxPayload: LINK_LIMITS.messageBytes });
  server.on('upgrade', (request, stream, head) => {
    const role = roleOf(request);
    stream.on('error', () => stream.destroy());
    if (!role) return void stream.end('HTTP/1.1 403 Forbidden\r\nConnection: close\r\n\r\n');
    sockets.handleUpgrade(request, stream, head, (socket) => {
      const connection = role === 'game' ? hub.addGame(peerOf(socket)) : hub.addEditor(peerOf(socket));
      // A game is not pinged: it may be stopped in its own debugger for as long as it likes.
      if (role === 'editor') dropWhenSilent(socket);
      socket.on('message', (data) => connection.receive((data as Buffer).toString()));
      socket.on('close', () => connection.closed());
      socket.on('error', () => connection.closed());
    });
  });
  return hub;
}
