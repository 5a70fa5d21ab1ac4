import { afterEach, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { core } from '../../dialects/core/dialect.ts';
import { openFiles } from '../../files/open.ts';
import { Status, Team, compile } from '../../index.ts';
import type { GameMessage, WireStop } from '../../live/protocol.ts';
import { mockEditor } from '../testing/mock-editor.ts';
import { leaf, node, project, task, withId } from '../testing/projects.ts';
import { connect } from './node.ts';

beforeEach(() => void vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] }));
afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
});

const COUNTING = project(node('sequence', leaf('set', 'n', 'n + 1'), task('Act')), {
  blackboard: [{ key: 'n', value: 0 }],
});

/** Two agents that have ticked once, the first of them watched. */
async function watched(json: object = COUNTING, tasks: Parameters<typeof compile>[1] = { Act: () => true }) {
  const editor = await mockEditor();
  const program = compile(json, tasks, { onError() {}, onLog() {} });
  const agent = program.spawn('first', { name: '巡回' });
  const link = connect(program, { name: 'Arena', port: editor.port });
  onTestFinished(() => link.close());
  const other = program.spawn('second');
  agent.tick();
  other.tick();
  const hello = await editor.next('hello');
  const { agents } = await editor.next('agents');
  await editor.send({ type: 'watch', agent: agents[0]!.id });
  const start = await editor.next('watching');
  const counts = () => [agent, other].map(({ blackboard }) => blackboard.get('n'));
  const frames = (count: number) => Array.from({ length: count }, () => [agent.tick(), other.tick()]).at(-1);
  return { editor, program, link, agent, other, hello, agents, start, counts, frames };
}

test('lists agents spawned before and after it, and reports the watched one alone', async () => {
  const { editor, agent, other, hello, agents, start } = await watched();
  expect(hello).toMatchObject({ type: 'hello', version: 1, name: 'Arena' });
  expect(agents.map(({ name }) => name)).toEqual(['巡回', 'Agent 2']);
  expect(start).toMatchObject({ blackboard: [['n', 1]], running: [] });
  agent.blackboard.delete('n');
  await editor.send({ type: 'set', key: 'n', value: 7 });
  agent.tick(0.5);
  other.tick();
  expect(await editor.take()).toEqual([
    {
      type: 'events',
      events: [
        ['delete', -1, 'n'],
        ['write', -2, 'n', 7],
      ],
    },
    {
      type: 'events',
      dt: 0.5,
      events: [
        ['start', 0],
        ['start', 1],
        ['write', 1, 'n', 8],
        ['S', 1],
        ['start', 2],
        ['S', 2],
        ['S', 0],
      ],
    },
  ]);
});

test.each<[WireStop, number]>([
  [{ node: 2, skip: 0 }, 2],
  [{ node: 2, on: 'success', skip: 3 }, 5],
  [{ node: 2, on: 'failure', skip: 0 }, 21],
  [{ node: 2, on: 'start', condition: 'n % 4 == 0', skip: 1 }, 8],
  [{ node: 1, condition: 'n +', skip: 0 }, 2],
  [{ key: 'n', condition: 'n > 5', skip: 0 }, 6],
])('the stop %j leaves the count at %d', async (stop, count) => {
  const { editor, counts, frames } = await watched();
  await editor.send({ type: 'stops', stops: [stop] });
  expect(frames(20)).toEqual([Status.Succeeded, Status.Succeeded]);
  expect(counts()[0]).toBe(count);
  expect((await editor.take()).at(-1)!.type).toBe(count === 21 ? 'events' : 'held');
});

test("a key stops for the game's own change, but not for the same value or the user's", async () => {
  const { editor, agent, counts, frames } = await watched();
  await editor.send(
    { type: 'stops', stops: [{ key: 'mood', skip: 0 }] },
    { type: 'set', key: 'mood', value: [1] },
  );
  agent.blackboard.set('mood', [1]);
  frames(1);
  agent.blackboard.set('mood', [2]);
  frames(3);
  expect(counts()).toEqual([2, 2]);
});

test('holds, steps every agent once, and resumes', async () => {
  const { editor, counts, frames } = await watched();
  await editor.send({ type: 'hold' });
  frames(3);
  expect(counts()).toEqual([1, 1]);
  await editor.send({ type: 'step' });
  frames(3);
  expect(counts()).toEqual([2, 2]);
  expect((await editor.take()).map(({ type }) => type)).toEqual(['events', 'held']);
  await editor.send({ type: 'resume' });
  frames(3);
  expect(counts()).toEqual([5, 5]);
});

test("a task's throw reaches the game, and the editor as a fault that holds", async () => {
  const Act = vi.fn(() => true);
  const { editor, agent } = await watched(COUNTING, { Act });
  Act.mockImplementation(() => {
    throw new Error('No path');
  });
  expect(() => agent.tick()).toThrow('No path');
  expect((await editor.next('events')).events.slice(-3)).toEqual([
    ['log', 2, 'fault', 'No path'],
    ['R', 2],
    ['R', 0],
  ]);
  await editor.next('held');
});

test('an edit carries agents over, halting only what is gone', async () => {
  const both = (second: string, rest = {}) =>
    project(withId('p', node('parallel', withId('a', task('Load')), withId(second, task(second)))), rest);
  const signals: AbortSignal[] = [];
  const calls: string[] = [];
  const tasks: Parameters<typeof compile>[1] = {
    Load: (_, { signal }) => new Promise(() => signals.push(signal)),
    Old: {
      tick: () => Status.Running,
      halt(actor) {
        calls.push(`halt ${actor as string}`);
        throw new Error('Clumsy');
      },
    },
    New: (actor) => calls.push(`new ${actor as string}`) > 0,
  };
  const { editor, agent, frames } = await watched(both('Old'), tasks);
  const { blackboard } = agent;
  for (const text of [JSON.stringify(both('Unwritten')), '{'])
    await editor.send({ type: 'edit', program: '1', project: text });
  expect((await editor.next('refused')).message).toContain('missing: Unwritten');
  expect((await editor.next('refused')).message).toContain('JSON');

  const edited = JSON.stringify(both('New', { blackboard: [{ key: 'added', value: 3 }] }));
  await editor.send({ type: 'edit', program: '1', project: edited });
  expect(await editor.take()).toEqual([
    {
      type: 'events',
      events: [
        ['halt', 2, -1],
        ['log', 2, 'fault', 'Clumsy'],
      ],
    },
    { type: 'program', program: '1', project: edited, tasks: ['Load', 'Old', 'New'] },
    { type: 'watching', agent: '1', blackboard: [['added', 3]], running: [0, 1] },
  ]);
  frames(1);
  expect(calls).toEqual(['halt first', 'new first', 'halt second', 'new second']);
  expect(signals.map(({ aborted }) => aborted)).toEqual([false, false]);
  expect(agent.blackboard).toBe(blackboard);
  expect((await editor.next('events')).events).toContainEqual(['resume', 1]);
});

test('tells the editor which tree the game chose', async () => {
  const editor = await mockEditor();
  const link = connect(
    [compile(project(leaf('fail'), {}, { name: 'Boss', root: leaf('succeed') }), {}, { tree: 'Boss' })],
    { port: editor.port },
  );
  onTestFinished(() => link.close());
  expect(JSON.parse((await editor.next('program')).project).entry).toBe('Boss');
});

test('any blackboard value goes within the protocol', async () => {
  const { editor, agent } = await watched();
  const loop: unknown[] = [];
  loop.push(loop);
  const revoked = Proxy.revocable({}, {});
  revoked.revoke();
  const cases = [
    [loop, ['(a list)']],
    [
      { at: new Map(), speed: NaN },
      { at: '(an instance of Map)', speed: '(NaN)' },
    ],
    [10n, '(a bigint)'],
    [() => 1, '(a function)'],
    ['\0'.repeat(5000), `${'\0'.repeat(200)}…`],
    [Array.from({ length: 100_000 }), '(a list that cannot be shown)'],
    [revoked.proxy, '(unreadable)'],
    ['a"b <script>', 'a"b <script>'],
  ];
  for (const [value] of cases) agent.blackboard.set('k'.repeat(300), value);
  agent.tick();
  expect((await editor.next('events')).events.map((event) => event[3])).toEqual(
    cases.map(([, shown]) => shown),
  );
});

test('drops events while the reader stalls, and starts afresh when it has drained', async () => {
  const { editor, agent, counts } = await watched(COUNTING, {
    Act(_, { blackboard }) {
      blackboard.set('big', 'x'.repeat(4000));
      return true;
    },
  });
  editor.socket().pause();
  for (let tick = 0; tick < 20_000; tick++) agent.tick();
  expect(counts()[0]).toBe(20_001);
  editor.socket().resume();
  // The system's own buffers take some megabytes of the 80.
  expect((await editor.take()).length).toBeLessThan(5000);
  agent.tick();
  expect(await editor.take()).toMatchObject([
    { type: 'watching', blackboard: [['n', 20_001], expect.anything()] },
    { type: 'events' },
  ]);
});

test('a disconnect releases a hold, and the link comes back in silence', async () => {
  const printed = (['log', 'warn', 'error'] as const).map((level) => vi.spyOn(console, level));
  const { editor, agents, counts, frames } = await watched();
  await editor.send({ type: 'hold' });
  await editor.close();
  await vi.waitFor(() => expect(frames(1) && counts()[0]).toBeGreaterThan(1), 30_000);
  vi.advanceTimersByTime(2000);
  const again = await mockEditor(editor.port);
  await again.next('hello');
  expect((await again.next('agents')).agents).toEqual(agents);
  again.socket().send('not JSON');
  await again.next('hello');
  for (const spy of printed) expect(spy).not.toHaveBeenCalled();
});

test('lets go of agents that are disposed of or long silent, but not during a hold', async () => {
  const { editor, agent, other } = await watched();
  await editor.send({ type: 'hold' });
  vi.advanceTimersByTime(100_000);
  expect(await editor.take()).toEqual([]);
  agent.dispose();
  expect((await editor.next('agents')).agents).toMatchObject([{ name: 'Agent 2' }]);
  other.tick();
  expect(other.blackboard.get('n')).toBe(2);
  vi.advanceTimersByTime(31_000);
  expect((await editor.next('agents')).agents).toEqual([]);
});

test('closing releases a hold', async () => {
  const { editor, link, counts, frames } = await watched();
  await editor.send({ type: 'hold' });
  link.close();
  frames(1);
  expect(counts()).toEqual([2, 2]);
  expect(vi.getTimerCount()).toBe(0);
});

test('says what is wrong with its arguments', () => {
  expect(() => connect({} as never)).toThrow('what compile gave');
  expect(() => connect([], { port: 70_000 })).toThrow('port must be');
});

const eventsIn = (messages: GameMessage[]) =>
  messages.flatMap((message) => (message.type === 'events' ? message.events : []));

test("reports scores and the events that the agent sees, the editor's among them", async () => {
  const root = { ...node('utility', leaf('on', 'noise'), leaf('fail')), args: ['2', 'far'] };
  const { editor, agent } = await watched(project(root, { blackboard: [{ key: 'far', value: 0 }] }));
  agent.blackboard.set('far', Infinity);
  await editor.send({ type: 'send', event: 'noise', value: [1] });
  expect(agent.tick()).toBe(Status.Succeeded);
  expect(eventsIn(await editor.take()).slice(1, 4)).toEqual([
    ['event', 'noise', [1]],
    ['start', 0],
    ['scores', 0, [2, Number.MAX_VALUE]],
  ]);
});

test("reports teammates' writes for as long as it watches", async () => {
  const { editor, program } = await watched(
    project(leaf('set', 'n', 'n + 1'), { blackboard: [{ key: 'n', value: 0, team: true }] }),
  );
  const team = new Team();
  const [member, mate] = [program.spawn(null, { team }), program.spawn(null, { team })];
  member.tick();
  await editor.send({ type: 'watch', agent: '3' });
  mate.tick();
  member.tick();
  expect(eventsIn(await editor.take()).filter(([type]) => type === 'write')).toEqual([
    ['write', -1, 'n', 2],
    ['write', 0, 'n', 3],
  ]);
  await editor.send({ type: 'watch', agent: null });
  expect(team).toMatchObject({ watchers: new Set() });
});

test("a stop's condition sees its node's locals", async () => {
  const inner = { name: 'Inner', locals: [{ key: 'n', value: 5 }], root: leaf('succeed') };
  const { editor, agent } = await watched(project({ type: 'tree', name: 'Inner' }, { version: 2 }, inner));
  const holds = async (node: number) => {
    await editor.send({ type: 'stops', stops: [{ node, condition: 'n == 5', skip: 0 }] });
    agent.tick();
    return (await editor.take()).some(({ type }) => type === 'held');
  };
  expect([await holds(0), await holds(1)]).toEqual([false, true]);
});

test('each tree of several files is a program, and an edit of one file reaches them all', async () => {
  const library = (root: object, name = 'Shared') => ({
    ...project({}),
    version: 2,
    trees: [{ name, root: withId('n1', root) }],
  });
  const main = project(withId('n1', { type: 'tree', name: 'Shared' }));
  const { editor, program, agent } = await watched([main, library(leaf('succeed'))]);
  const chooser = program.spawn(null, { tree: 'Shared' });
  chooser.tick();
  program.spawn(null, { tree: 'Root' }).tick();
  vi.advanceTimersByTime(250);
  const announced = await editor.next('program');
  const opened = openFiles([{ name: 'a.tickwood.json', text: announced.project }], [core]).document.project;
  expect([opened.entry, ...opened.trees.map(({ name }) => name)]).toEqual(['Shared', 'Root', 'Shared']);
  expect((await editor.next('agents')).agents.map((listed) => listed.program)).toEqual(['1', '1', '2', '1']);

  const push = async (json: object) => {
    await editor.send({ type: 'edit', program: '2', project: JSON.stringify(json) });
    return (await editor.take()).map(({ type }) => type);
  };
  expect(await push({ ...library(leaf('fail')), entry: 'Shared' })).toEqual([
    'program',
    'program',
    'watching',
  ]);
  expect([agent.tick(), chooser.tick()]).toEqual([Status.Failed, Status.Failed]);
  await editor.take();
  expect(await push(project(leaf('succeed'), {}, { name: 'Shared', root: task('Gone') }))).toEqual([
    'refused',
  ]);
  await push(project(leaf('succeed'), { entry: 'Shared' }, { name: 'Shared', root: leaf('running') }));
  expect([agent.tick(), chooser.tick()]).toEqual([Status.Succeeded, Status.Running]);
});
