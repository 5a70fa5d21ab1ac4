import { afterEach, describe, expect, test, vi } from 'vitest';
import * as zeromq from 'zeromq';
import { Hub } from '../../live/hub.ts';
import type { EditorMessage, MessageToEditor } from '../../live/protocol.ts';
import { robotAddress } from './address.ts';
import { Bridge } from './bridge.ts';
import { MockRobot, ROVER } from './testing/mock-robot.ts';

const until = (check: () => unknown) => vi.waitFor(check, { interval: 5, timeout: 10_000 });
const endings: (() => unknown)[] = [];
afterEach(async () => {
  for (const end of endings.splice(0)) await end();
  vi.restoreAllMocks();
});

/** The outline has the rover's nodes in the order of their uids, from 0. */
const [GRAB, PARK] = [2, 3];

async function bridged(mayControl: boolean, prepare?: (robot: MockRobot) => void, hasNotices = true) {
  const robot = await new MockRobot().listen({ hasNotices });
  prepare?.(robot);
  const [hub, heard, lines] = [new Hub(), [] as MessageToEditor[], [] as string[]];
  const tab = { isFrozen: false };
  const say = (message: EditorMessage) => editor.receive(JSON.stringify(message));
  const editor = hub.addEditor({
    send(message) {
      heard.push(message);
      if (message.type === 'ping' && !tab.isFrozen) say({ type: 'pong' });
    },
    backlog: () => 0,
    close() {},
  });
  const address = { host: '127.0.0.1', port: robot.port };
  const bridge = new Bridge(hub, { zeromq, address, mayControl, tell: (line) => lines.push(line) });
  endings.push(
    () => bridge.stop(),
    () => robot.close(),
  );
  const all = <Type extends MessageToEditor['type']>(type: Type) =>
    heard.filter((one): one is Extract<MessageToEditor, { type: Type }> => one.type === type);
  const listing = () => all('games').at(-1)!.games[0]!;
  const watch = async () => {
    await until(() => expect(listing().agents).toHaveLength(1));
    const count = all('watching').length;
    say({ type: 'attach', game: listing().id });
    say({ type: 'watch', agent: listing().agents[0]!.id });
    await until(() => expect(all('watching').length).toBeGreaterThan(count));
    return all('watching').at(-1)!;
  };
  const changes = () =>
    all('changes')
      .flatMap((message) => message.changes.map(([, node, status]) => `${node + 1}${status}`))
      .join(' ');
  const stopAt = async (stop: object = {}) => {
    say({ type: 'stops', stops: [{ node: PARK, skip: 0, ...stop }] });
    await until(() => expect(robot.hooks.has(4)).toBe(true));
  };
  const block = async () => {
    const count = all('held').length;
    const result = robot.reach(4);
    await until(() => expect(all('held')).toHaveLength(count + 1));
    return { result };
  };
  const expectNote = (words: string) =>
    until(() =>
      expect([listing().note, lines.at(-1)]).toEqual(Array(2).fill(expect.stringContaining(words))),
    );
  return { robot, bridge, editor, tab, say, all, listing, watch, changes, stopAt, block, expectNote };
}

function skipAhead(ms: number) {
  const now = performance.now.bind(performance);
  vi.spyOn(performance, 'now').mockImplementation(() => now() + ms);
}

describe('watching', () => {
  test('reports how the tree stands, its changes and its blackboards, and sends nothing that controls', async () => {
    const { robot, bridge, say, all, watch, changes } = await bridged(false, (mock) => {
      mock.boards = {
        Errand: { laps: 1, map: 'x'.repeat(9000) },
        'Fetch::2': { grip: [0.5, 2n ** 40n, 2n ** 60n + 1n] },
      };
      mock.change('4F 4I 3R');
    });
    const { running, ended, blackboard, can } = await watch();
    expect({ running, ended, can }).toEqual({ running: [0, 1, GRAB], ended: [], can: [] });
    expect(blackboard).toEqual([
      ['laps', 1],
      ['map', expect.stringMatching(/^x{200}…$/)],
      [expect.stringMatching(/.grip$/), [0.5, 2 ** 40, '1152921504606846977']],
    ]);
    say({ type: 'stops', stops: [{ node: PARK, skip: 0 }] });
    say({ type: 'force', node: GRAB, status: 'F' });
    robot.change('3I 2I 1I');
    robot.boards.Errand = { laps: 2 };
    await until(() => expect(all('events')).toHaveLength(1));
    expect(all('events')[0]!.events).toEqual([
      ['delete', -1, 'map'],
      ['write', -1, 'laps', 2],
    ]);
    await until(() => expect(changes()).toBe('3I 2I 1I'));
    await bridge.stop();
    expect(robot.asked).toMatch(/^[DTSBrt]+r$/);
  });

  test('an overflow is a gap, after which the statuses are right', async () => {
    const { robot, all, watch, changes } = await bridged(false);
    await watch();
    robot.change(`1R ${'4S 4I '.repeat(600)}2R 3R`);
    await until(() => expect(all('watching')[1]).toMatchObject({ gap: true, running: [0, 1, GRAB] }));
    robot.change('3S');
    await until(() => expect(changes()).toBe('3S'));
    robot.change('3I 2S 4R');
    expect((await watch()).ended).toEqual([
      [1, 'S'],
      [GRAB, 'S'],
    ]);
  });

  test('a new tree is picked up, on a clock that still rises', async () => {
    const { robot, all, listing, watch, expectNote } = await bridged(false);
    const first = await watch();
    robot.load(ROVER.replace('Errand', 'Chore'));
    await expectNote('runs Chore');
    expect(listing().agents[0]!.id).not.toBe(first.agent);
    expect((await watch()).time).toBeGreaterThan(first.time!);
    expect(all('program').at(-1)!.project).toContain('Chore');
  });

  test('an old robot is sampled, and gets no hook', async () => {
    const { robot, watch, changes, expectNote } = await bridged(true, (mock) => (mock.protocol = 1));
    expect((await watch()).can).toEqual([]);
    await expectNote('too old');
    robot.change('1R 2R 3R');
    await until(() => expect(changes()).toBe('1R 2R 3R'));
    robot.change('3S 3I 2S 4R');
    await until(() => expect(changes()).toBe('1R 2R 3R 3S 3I 2S 4R'));
  });

  test('version 3 is named', async () => {
    const { listing, expectNote } = await bridged(false, (mock) => (mock.protocol = 3));
    await expectNote('BehaviorTree.CPP 3');
    expect(listing().agents).toEqual([]);
  });

  test('hooks that were left are not kept alive', async () => {
    const { robot, expectNote } = await bridged(false, (mock) => mock.hooks.set(4, { fields: { uid: 4 } }));
    await expectNote('another debugger’s hooks');
    expect(robot.asked).toBe('D');
  });

  test('a robot that does not answer yet is waited for', async () => {
    const { robot, expectNote } = await bridged(false, (mock) => (mock.isSilent = true));
    await expectNote('No robot answers yet');
    robot.isSilent = false;
    await expectNote('runs Errand');
  });
});

describe('control', () => {
  test('a stop blocks until it is resumed or forced, and no release is sent ahead of a hit', async () => {
    const { robot, say, all, watch, changes, stopAt, block } = await bridged(true, (mock) =>
      mock.hooks.set(3, { fields: { uid: 3 } }),
    );
    expect((await watch()).can).toEqual(['stop', 'force']);
    expect(robot.hooks.size).toBe(0);
    say({ type: 'resume' });
    await stopAt();
    robot.change('1R');
    const first = await block();
    expect([all('held')[0]!.node, changes(), robot.isBlocked]).toEqual([PARK, '1R', true]);
    say({ type: 'resume' });
    say({ type: 'resume' });
    expect(await first.result).toBe('SKIPPED');
    const second = await block();
    say({ type: 'stops', stops: [] });
    say({ type: 'force', node: PARK, status: 'F' });
    expect(await second.result).toBe('FAILURE');
    expect([robot.hooks.size, robot.asked.match(/U/g)!.length]).toEqual([0, 2]);
  });

  test('a result is forced once, and a node that the robot lacks gets no hook', async () => {
    const { robot, say, watch } = await bridged(true);
    await watch();
    say({ type: 'force', node: 99, status: 'S' });
    say({ type: 'force', node: GRAB, status: 'S' });
    await until(() => expect(robot.hooks.has(3)).toBe(true));
    expect([await robot.reach(3), await robot.reach(3)]).toEqual(['SUCCESS', 'SKIPPED']);
    expect(robot.asked.match(/I/g)).toHaveLength(1);
  });

  test('a stop passes while its node is running, its condition is false, or it has hits to skip', async () => {
    const { robot, all, watch, stopAt, block } = await bridged(
      true,
      (mock) => (mock.boards = { Errand: { laps: 5 } }),
    );
    await watch();
    await stopAt({ on: 'start', condition: 'laps > 1', skip: 1 });
    await robot.reach(4);
    robot.change('4R');
    await robot.reach(4);
    robot.change('4I');
    robot.boards.Errand = { laps: 0 };
    await robot.reach(4);
    expect(all('held')).toEqual([]);
    robot.boards.Errand = { laps: 2 };
    await block();
  });

  type Bridged = Awaited<ReturnType<typeof bridged>>;
  test.for<[string, (given: Bridged) => unknown]>([
    ['detaching', ({ say }) => say({ type: 'attach', game: null })],
    ['a closed tab', ({ editor }) => editor.closed()],
    ['a frozen tab', ({ tab }) => ((tab.isFrozen = true), skipAhead(5000))],
    ['stopping', ({ bridge }) => bridge.stop()],
  ])('%s frees the robot, and leaves no hook', async ([, leave]) => {
    const given = await bridged(true);
    await given.watch();
    await given.stopAt();
    const { result } = await given.block();
    await leave(given);
    expect([await result, given.robot.hooks.size]).toEqual(['SKIPPED', 0]);
  });

  test('without the port for notices there is no control', async () => {
    const { watch, expectNote } = await bridged(true, undefined, false);
    expect((await watch()).can).toEqual([]);
    await expectNote('the next port');
  });
});

test('an address is a host and perhaps a port', () => {
  expect(robotAddress('localhost')).toEqual({ host: 'localhost', port: 1667 });
  expect(robotAddress('[::1]:1669')).toEqual({ host: '[::1]', port: 1669 });
  for (const bad of ['', '1667', 'tcp://a', 'a;b', 'a:0', 'a:65535', 'tree.xml'])
    expect(() => robotAddress(bad)).toThrow(/HOST|port/);
});
