import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { WebSocket } from 'ws';
import { LINK_LIMITS } from '../live/link.ts';
import { serveLiveLink } from './live-server.ts';

const server = createServer();
let host = '';

beforeAll(async () => {
  serveLiveLink(server);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
});
afterAll(() => void server.close());

async function isLetIn(path: string, headers: Record<string, string>) {
  const socket = new WebSocket(`ws://${host}/live/${path}`, { headers });
  const opened = await once(socket, 'open').then(
    () => true,
    () => false,
  );
  if (opened) socket.terminate();
  return opened;
}

it('lets in games from this machine, and no page from elsewhere', async () => {
  expect(await isLetIn('game', {})).toBe(true);
  expect(await isLetIn('game', { Origin: 'http://localhost:5173' })).toBe(true);
  for (const Origin of ['https://example.com', 'http://localhost.example.com', 'null'])
    expect(await isLetIn('game', { Origin })).toBe(false);
  expect(await isLetIn('game', { Host: 'example.com' })).toBe(false);
});

it("keeps the editor's end for the editor's own page", async () => {
  expect(await isLetIn('editor', { Origin: `http://${host}` })).toBe(true);
  expect(await isLetIn('editor', { Origin: 'http://localhost:5173' })).toBe(false);
});

it('closes a connection that sends too large a message', async () => {
  const socket = new WebSocket(`ws://${host}/live/game`);
  await once(socket, 'open');
  socket.send(' '.repeat(LINK_LIMITS.messageBytes + 1));
  expect((await once(socket, 'close'))[0]).toBe(1009);
});
