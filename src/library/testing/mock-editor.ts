import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { onTestFinished, vi } from 'vitest';
import { type WebSocket, WebSocketServer } from 'ws';
import { LINK_LIMITS, LINK_PATHS } from '../../live/link.ts';
import { type GameMessage, type MessageToGame, fromGameSchema } from '../../live/protocol.ts';

/** The editor's server as a game sees it, on a free loopback port. A message outside the protocol fails the test. */
export async function mockEditor(wantedPort = 0) {
  const server = new WebSocketServer({
    host: '127.0.0.1',
    port: wantedPort,
    path: LINK_PATHS.game,
    maxPayload: LINK_LIMITS.messageBytes,
  });
  await once(server, 'listening');
  const inbox: GameMessage[] = [];
  let game: WebSocket;
  server.on('connection', (socket) => {
    game = socket;
    socket.on('message', (data: Buffer) => inbox.push(fromGameSchema.parse(JSON.parse(data.toString()))));
  });
  const close = () => {
    for (const client of server.clients) client.terminate();
    return new Promise<void>((done) => server.close(() => done()));
  };
  onTestFinished(close);
  /** A ping is answered only after all that went before it, both ways. */
  const send = async (...messages: (MessageToGame | string)[]) => {
    for (const message of messages)
      game.send(typeof message === 'string' ? message : JSON.stringify(message));
    game.ping();
    await once(game, 'pong');
  };
  return {
    port: (server.address() as AddressInfo).port,
    socket: () => game,
    close,
    send,
    /** All that the game has sent since the last look. */
    take: async () => {
      await send();
      return inbox.splice(0);
    },
    /** Waits for a message of the type, and drops all before it. */
    next: <Type extends GameMessage['type']>(type: Type) =>
      vi.waitFor(
        () => {
          const at = inbox.findIndex((message) => message.type === type);
          if (at < 0) throw new Error(`No ${type} came.`);
          return inbox.splice(0, at + 1)[at] as Extract<GameMessage, { type: Type }>;
        },
        { timeout: 30_000, interval: 5 },
      ),
  };
}
