import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { type WebSocket, WebSocketServer } from 'ws';
import { Game } from '../../e2e/drivers/live.ts';
import {
  type GameMessage,
  type MessageToGame,
  fromGameSchema,
  parseMessage,
} from '../../src/live/protocol.ts';
import { GODOT, scratchFile, scriptArguments } from './testing/godot.ts';
import { CASTLE, node, parent, projectText, task } from './testing/projects.ts';

/** Stands in for the server, with castle.gd connected and its eighth guard watched. */
async function watchCastle(project: string) {
  const server = new WebSocketServer({ host: '127.0.0.1', port: 0 });
  await once(server, 'listening');
  const sockets: WebSocket[] = [];
  const inbox: (GameMessage | Error)[] = [];
  server.on('connection', (socket) => {
    sockets.push(socket);
    socket.on('message', (data: Buffer) => inbox.push(parseMessage(fromGameSchema, data.toString())));
  });
  const port = String((server.address() as AddressInfo).port);
  const game = new Game(GODOT, ...scriptArguments('castle', port, scratchFile('castle.json', project)));
  game.start();
  onTestFinished(async () => {
    await game.stop();
    server.close();
  });
  const send = (...messages: MessageToGame[]) =>
    messages.forEach((message) => sockets.at(-1)!.send(JSON.stringify(message)));
  /** Takes the messages up to the next of that type, all of which must be valid. */
  const until = async (type: GameMessage['type']) => {
    const position = () => inbox.findIndex((message) => message instanceof Error || message.type === type);
    await expect.poll(position).not.toBe(-1);
    const taken = inbox.splice(0, position() + 1);
    expect(taken.at(-1)).toMatchObject({ type });
    return taken as GameMessage[];
  };
  const greeting = await until('agents');
  send({ type: 'watch', agent: '8' });
  await until('watching');
  return { game, sockets, greeting, send, until };
}

const eventsOf = (messages: GameMessage[]) =>
  messages.flatMap((message) => (message.type === 'events' ? message.events : []));

test('stops, steps and values, over one connection that comes back and releases the trees', async () => {
  const project = projectText(
    parent('reactiveSequence', task('Count'), node('check', '!stop'), task('Patrol')),
  );
  const { game, sockets, greeting, send, until } = await watchCastle(project);
  expect(greeting).toMatchObject([{ type: 'hello', version: 1 }, { project }, { agents: { length: 100 } }]);

  send({ type: 'step' });
  await until('held');
  send({ type: 'set', key: 'count', value: -100 }, { type: 'set', key: 'at', value: { x: 3, y: 4 } });
  send({ type: 'stops', stops: [{ key: 'count', condition: 'count > -98', skip: 2 }] }, { type: 'resume' });
  const writes = eventsOf(await until('held')).filter(([kind]) => kind === 'write');
  expect(writes.slice(0, 2)).toEqual([
    ['write', -2, 'count', -100],
    ['write', -2, 'at', { x: 3, y: 4 }],
  ]);
  expect(writes.at(-1)).toEqual(['write', 1, 'count', -95]);

  send({ type: 'stops', stops: [{ node: 3, on: 'halt', skip: 0 }] });
  send({ type: 'set', key: 'stop', value: '\u0001\v' }, { type: 'resume' });
  expect(eventsOf(await until('held')).slice(-2)).toEqual([
    ['halt', 3, 0],
    ['F', 0],
  ]);

  send({ type: 'set', key: 'stop', value: false });
  await until('events');
  expect(sockets).toHaveLength(1);
  sockets[0]!.terminate();
  await expect.poll(() => game.lines.filter((line) => line === 'Patrol')).toHaveLength(2);
  expect(await until('agents')).toMatchObject([{ type: 'hello' }, { type: 'program' }, { type: 'agents' }]);
});

test('an edit is refused or taken whole, also while the game is paused', async () => {
  const { game, send, until } = await watchCastle(CASTLE);
  const edit = (root: unknown) => send({ type: 'edit', program: '1', project: projectText(root) });
  edit(task('Dance'));
  expect((await until('refused')).at(-1)).toMatchObject({ message: expect.stringContaining('task_dance') });

  send({ type: 'step' });
  await until('held');
  edit(parent('sequence', task('Sleep')));
  expect(await until('watching')).toMatchObject([
    {
      events: [
        ['halt', 0, -1],
        ['halt', 4, -1],
      ],
    },
    { type: 'program' },
    { blackboard: [['alarm', false]], running: [] },
  ]);
  send({ type: 'resume' });
  await expect.poll(() => game.lines).toContain('100 asleep');

  edit(task('PauseGame'));
  await until('watching');
  await expect.poll(() => game.lines).toContain('Paused');
  send({ type: 'set', key: 'paused', value: true });
  edit(task('Patrol'));
  expect(eventsOf(await until('watching'))).toContainEqual(['write', -2, 'paused', true]);
});

test('an event that the editor sends is reported, and so are the scores that it changes', async () => {
  const utility = { ...parent('utility', task('Patrol'), task('Fight')), args: ['1', 'danger'] };
  const root = parent('reactiveSequence', parent('mute', node('on', 'noise', 'danger')), utility);
  const { send, until } = await watchCastle(
    projectText(root, { version: 2, blackboard: [{ key: 'danger', value: 0 }] }),
  );
  send({ type: 'step' });
  await until('held');
  send({ type: 'send', event: 'noise', value: 2 }, { type: 'step' });
  const events = eventsOf(await until('held'));
  expect(events[0]).toEqual(['event', 'noise', 2]);
  expect(events).toContainEqual(['scores', 3, [1, 2]]);
});

test('agents that leave are unlisted', async () => {
  const { send, until } = await watchCastle(CASTLE);
  send({ type: 'edit', program: '1', project: projectText(task('Leave')) });
  await expect.poll(async () => (await until('agents')).at(-1)).toMatchObject({ agents: [] });
});

test('an editor that stops reading loses events, and the game runs on', async () => {
  const flood = Array.from({ length: 50 }, () => node('set', 'copy', 'text'));
  const root = parent(
    'reactiveSequence',
    task('Count'),
    node('check', 'text'),
    ...flood,
    node('check', 'count > 200'),
    task('Fight'),
  );
  const { game, sockets, send, until } = await watchCastle(projectText(root));
  sockets[0]!.pause();
  send({ type: 'set', key: 'count', value: 0 }, { type: 'set', key: 'text', value: 'x'.repeat(4000) });
  await expect.poll(() => game.lines, { timeout: 120_000 }).toContain('Fight');
  sockets[0]!.resume();
  expect((await until('watching')).length).toBeLessThan(200);
  await until('events');
});
