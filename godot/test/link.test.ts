import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { type WebSocket, WebSocketServer } from 'ws';
import { Game } from '../../e2e/drivers/live.ts';
import {
  type GameMessage,
  type MessageToGame,
  type WireRule,
  fromGameSchema,
  parseMessage,
} from '../../src/live/protocol.ts';
import { GODOT, scratchFile, scriptArguments } from './testing/godot.ts';
import { CASTLE, node, parent, projectText, task } from './testing/projects.ts';

/** Stands in for the server, with castle.gd connected and its eighth guard watched. */
async function watchCastle(project: string, watches = true) {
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
  if (watches) {
    send({ type: 'watch', agent: '8' });
    await until('watching');
  }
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

test('a step ticks every agent once, also those after the watched one', async () => {
  const { send, until } = await watchCastle(projectText(task('Count')));
  const countOf = async (agent: string) => {
    send({ type: 'watch', agent });
    const watching = (await until('watching')).at(-1) as Extract<GameMessage, { type: 'watching' }>;
    return new Map(watching.blackboard).get('count') as number;
  };
  send({ type: 'step' });
  await until('held');
  const before = [await countOf('1'), await countOf('90'), await countOf('8')];
  send({ type: 'step' });
  await until('held');
  expect([await countOf('1'), await countOf('90'), await countOf('8')]).toEqual(
    before.map((count) => count + 1),
  );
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

const anyStop = (id: number, rest: object) => ({ id, program: '1', names: [], skip: 0, ...rest });
const COUNTING = projectText(
  parent('reactiveSequence', task('Count'), node('check', '!stop'), task('Patrol')),
);

test('it says what agents do, and which tasks their script has', async () => {
  const { greeting, send, until } = await watchCastle(CASTLE);
  expect(greeting[0]).toMatchObject({ can: expect.arrayContaining(['any', 'survey']) });
  const { tasks } = greeting.find((message) => message.type === 'program')!;
  expect(tasks!.toSorted()).toEqual([
    'Count',
    'Fight',
    'Leave',
    'Move',
    'Patrol',
    'PauseGame',
    'Recruit',
    'Retire',
    'Slay',
    'Sleep',
    'Summon',
    'Untyped',
  ]);
  send({ type: 'set', key: 'alarm', value: true }, { type: 'step' });
  await until('held');
  send({ type: 'survey', on: true });
  expect((await until('doing')).at(-1)).toMatchObject({
    activities: [
      { tasks: ['Patrol'], running: true, agents: { length: 99 } },
      { tasks: ['Fight'], running: true, agents: ['8'] },
    ],
  });
});

test('a hit by any agent holds the game and is watched, counting over all agents', async () => {
  const { send, until } = await watchCastle(COUNTING);
  send({ type: 'step' });
  await until('held');
  const stops = [anyStop(5, { node: 3, on: 'tick', skip: 11 })];
  send({ type: 'anyStops', stops, rules: [] }, { type: 'resume' });
  const first = (await until('held')).slice(-4);
  expect(first).toMatchObject([
    { type: 'hit', id: 5, node: 3 },
    { type: 'watching', running: [0, 3], unwatched: [1, 2] },
    {},
    {},
  ]);
  expect(eventsOf(first).join(' ')).toBe('resume,0 resume,3 R,3 R,0');
  const { agent } = first.find((message) => message.type === 'hit')!;
  // A hold ends between frames, so the first agent is the next to tick.
  expect(agent).toBe('12');
  send({ type: 'anyStops', stops, rules: [] }, { type: 'resume' });
  const second = await until('held');
  expect(second[0]).not.toHaveProperty('unwatched');
  expect(second.slice(0, 2)).toMatchObject([
    { type: 'watching', agent },
    { type: 'hit', agent: '1' },
  ]);

  const rule = { id: 6, program: '1', never: 'cut', tests: [['cut', 'halted', [3]]], any: false } as WireRule;
  send({ type: 'anyStops', stops: [anyStop(7, { key: 'stop' })], rules: [rule] });
  send({ type: 'set', key: 'stop', value: true }, { type: 'resume' });
  expect(await until('held')).toMatchObject([
    {},
    { type: 'watching' },
    { type: 'events' },
    { type: 'hit', agent: '1', id: 6 },
    {},
  ]);
});

test('a later agent hits, and the hold outlasts it', async () => {
  const { send, until } = await watchCastle(CASTLE);
  const recruit = parent('sequence', node('check', 'recruit'), task('Leave'));
  send({ type: 'step' });
  await until('held');
  const root = parent('fallback', recruit, parent('sequence', task('Recruit'), task('Patrol')));
  send({ type: 'edit', program: '1', project: projectText(root) });
  send({ type: 'anyStops', stops: [anyStop(1, { node: 3, on: 'success' })], rules: [] }, { type: 'resume' });
  expect((await until('held')).slice(-5)).toMatchObject([
    { type: 'agents', agents: { length: 101 } },
    { type: 'hit', agent: '101' },
    { type: 'watching', agent: '101' },
    { type: 'events' },
    {},
  ]);
  expect((await until('agents')).at(-1)).toMatchObject({ agents: { length: 100 } });
  send({ type: 'anyStops', stops: [], rules: [] }, { type: 'step' }, { type: 'watch', agent: '101' });
  send({ type: 'watch', agent: '8' }, { type: 'set', key: 'a', value: 1 });
  await until('events');
  await new Promise((done) => setTimeout(done, 200));
  send({ type: 'set', key: 'a', value: 2 });
  expect(await until('events')).toEqual([{ type: 'events', events: [['write', -2, 'a', 2]] }]);
});

test.each(['an edit', 'detaching', 'a lost connection'])(
  '%s forgets the stops on nodes for any agent',
  async (end) => {
    const { sockets, send, until } = await watchCastle(COUNTING);
    send({ type: 'anyStops', stops: [anyStop(1, { node: 1 })], rules: [] });
    await until('held');
    if (end === 'an edit')
      send({ type: 'edit', program: '1', project: COUNTING }, { type: 'pong' }, { type: 'resume' });
    else if (end === 'detaching') send({ type: 'watch', agent: null });
    else {
      sockets[0]!.terminate();
      await until('agents');
    }
    send({ type: 'watch', agent: '50' });
    await until('watching');
    const ticks = [await until('events'), await until('events'), await until('events')];
    expect(ticks.flat().map(({ type }) => type)).not.toContain('hit');
  },
);

test('an agent may leave the link and come back within its tick', async () => {
  const { send, until } = await watchCastle(
    projectText(parent('sequence', task('Move'), task('Count'))),
    false,
  );
  send({
    type: 'anyStops',
    stops: [0, 1, 2].map((at) => anyStop(at, { node: at, on: 'success', skip: 250 - at })),
    rules: [],
  });
  expect((await until('held')).slice(-4)).toMatchObject([
    { type: 'hit', id: 2 },
    { type: 'watching' },
    {},
    {},
  ]);
});

test.each([
  ['Retire', { node: 2, on: 'success' }, '8'],
  ['Slay', { key: 'hp' }, '4'],
])('an agent that %s takes out of the scene still has its hit', async (name, stop, agent) => {
  const { send, until } = await watchCastle(projectText(parent('sequence', node('check', 'go'), task(name))));
  send({ type: 'anyStops', stops: [anyStop(1, stop)], rules: [] }, { type: 'set', key: 'go', value: true });
  expect(await until('held')).toContainEqual(expect.objectContaining({ type: 'hit', agent }));
});

test('a tree that is new, or edited, waits for its stops', async () => {
  const json = JSON.parse(
    projectText(parent('sequence', node('check', 'go'), task('Summon'), task('Patrol'))),
  );
  json.trees.push({ name: 'Boss', root: parent('sequence', task('Count'), task('Fight')) });
  const { send, until } = await watchCastle(JSON.stringify(json));
  /** A survey's answer comes frames later. */
  const answerLate = async (...stops: ReturnType<typeof anyStop>[]) => {
    await until('ping');
    send({ type: 'survey', on: true });
    await until('doing');
    send({ type: 'survey', on: false }, { type: 'anyStops', stops, rules: [] }, { type: 'pong' });
    return (await until('held')).find(({ type }) => type === 'hit');
  };
  send({ type: 'anyStops', stops: [anyStop(1, { key: 'unset' })], rules: [] });
  send({ type: 'set', key: 'go', value: true });
  expect(await answerLate(anyStop(2, { program: '2', node: 1 }))).toMatchObject({ agent: '101' });
  const edited = projectText(parent('sequence', task('Count'), task('Sleep')));
  send({ type: 'edit', program: '1', project: edited }, { type: 'resume' });
  expect(await answerLate(anyStop(3, { node: 1 }))).toMatchObject({ agent: '1', id: 3 });
});

test('a tree does not wait for ever for an editor that does not answer', async () => {
  const { send, until } = await watchCastle(COUNTING);
  send({ type: 'anyStops', stops: [anyStop(1, { key: 'unset' })], rules: [] });
  send({ type: 'edit', program: '1', project: COUNTING });
  await until('ping');
  expect((await until('events')).at(-1)).toHaveProperty('dt');
});

test('a team key is a hit when the tree changes it, and not when the user does', async () => {
  const root = parent('sequence', node('check', 'go'), node('set', 'alert', 'alert + 1'));
  const { send, until } = await watchCastle(
    projectText(root, { version: 2, blackboard: [{ key: 'alert', value: 0, team: true }] }),
  );
  send(
    { type: 'anyStops', stops: [anyStop(1, { key: 'alert' })], rules: [] },
    { type: 'set', key: 'alert', value: 5 },
  );
  const ticks = [await until('events'), await until('events'), await until('events'), await until('events')];
  expect(ticks.flat().map(({ type }) => type)).not.toContain('hit');
  send({ type: 'set', key: 'go', value: true });
  expect((await until('held')).at(-2)).toEqual({ type: 'hit', agent: '8', id: 1 });
});
