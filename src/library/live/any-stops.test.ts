import fc from 'fast-check';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { TASK_NAMES, coreProjects } from '../../dialects/core/testing/arbitraries.ts';
import { Status, compile } from '../../index.ts';
import {
  type GameMessage,
  type MessageToGame,
  type WireAnyStop,
  type WireRule,
  fromGameSchema,
} from '../../live/protocol.ts';
import { writeProjectJson } from '../../model/json/write.ts';
import { leaf, node, project, task } from '../testing/projects.ts';
import { GameLink } from './game-link.ts';
import type { Socket } from './wire.ts';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

/** Agents that have ticked once, on a socket that delivers at once. */
function linked(json: object | string, tasks: Parameters<typeof compile>[1], count = 3) {
  const inbox: GameMessage[] = [];
  const send = (text: string) => inbox.push(fromGameSchema.parse(JSON.parse(text)));
  const socket = { bufferedAmount: 0, send } as unknown as Socket & {
    onopen(): void;
    onclose(): void;
    onmessage(event: object): void;
  };
  const program = compile(json, tasks, { onError() {}, onLog() {} });
  const link = new GameLink(program, {}, { open: () => socket, drop() {} });
  socket.onopen();
  const agents = Array.from({ length: count }, (_, at) => program.spawn({ at, calls: 0 }));
  const frames = (times: number) => {
    for (let frame = 0; frame < times; frame++) for (const agent of agents) agent.tick();
  };
  const say = (message: MessageToGame) => socket.onmessage({ data: JSON.stringify(message) });
  const stop = (...stops: Partial<WireAnyStop>[]) =>
    say({
      type: 'anyStops',
      stops: stops.map((one) => ({ id: 1, program: '1', names: [], skip: 0, ...one })),
      rules: [],
    });
  const take = () => inbox.splice(0).filter(({ type }) => type !== 'agents');
  const hits = () => take().flatMap((message) => (message.type === 'hit' ? message.agent : []));
  const answer = () => take().forEach(({ type }) => type === 'ping' && say({ type: 'pong' }));
  frames(1);
  take();
  return { program, link, socket, agents, frames, say, stop, take, hits, answer };
}

const COUNTING = project(node('sequence', leaf('set', 'n', 'n + 1'), task('Act')), {
  blackboard: [{ key: 'n', value: 0 }],
});
const counting = (Act: (actor: { at: number }) => unknown = () => true) => linked(COUNTING, { Act } as never);

test('the tick of a hit is told just as watching the agent would have told it', () => {
  const results = [Status.Running, Status.Running, true, false, true, Status.Running, false];
  const tasks = Object.fromEntries(
    TASK_NAMES.map((name, at) => [name, (actor: { calls: number }) => results[(at + actor.calls++) % 7]]),
  ) as never;
  fc.assert(
    fc.property(coreProjects, fc.nat(8), fc.array(fc.nat(20)), (random, skip, others) => {
      const [watched, unwatched] = [0, 1].map(() => linked(writeProjectJson(random), tasks, 1));
      unwatched!.stop({ node: 0, skip }, ...others.map((at) => ({ id: 2, node: at, skip: 1e9 })));
      unwatched!.frames(skip + 1);
      watched!.frames(skip);
      watched!.say({ type: 'watch', agent: '1' });
      watched!.frames(1);
      const told = [
        { type: 'hit', agent: '1', id: 1, node: 0 },
        ...watched!.take().slice(0, 2),
        { type: 'held' },
      ];
      expect(unwatched!.take()).toEqual(told);
    }),
    { seed: 3, numRuns: 150 },
  );
});

test('hits are counted over all agents, and the count outlasts a new list and a change of agent', () => {
  const { agents, frames, say, stop, hits } = counting();
  const third = { node: 2, condition: 'n >= 3', skip: 4 };
  stop(third);
  frames(2);
  say({ type: 'watch', agent: '1' });
  stop(third, { id: 2, key: 'other' });
  frames(5);
  expect(hits()).toEqual(['2']);
  expect(agents.map(({ blackboard }) => blackboard.get('n'))).toEqual([4, 4, 3]);
});

test('a condition sees a parameter, and an agent that is spawned later hits', () => {
  const inner = { name: 'Inner', parameters: [{ name: 'p', kind: 'int' }], root: task('Act') };
  const json = project({ type: 'tree', name: 'Inner', args: [{ key: 'foe.hp' }] }, { version: 2 }, inner);
  const { program, frames, stop, hits } = linked(json, { Act: () => true });
  stop({ node: 1, condition: 'p == 3', names: [['p', 'foe.hp']] });
  frames(1);
  program.spawn({}, { blackboard: { foe: { hp: 3 } } }).tick();
  expect(hits()).toEqual(['4']);
});

test("a key stops for the game's change, also in place, but not for the same value, the user's or while held", () => {
  const { agents, frames, say, stop, hits } = counting();
  const bag = [1];
  agents[2]!.blackboard.set('bag', bag);
  say({ type: 'watch', agent: '1' });
  stop({ key: 'bag' });
  say({ type: 'set', key: 'bag', value: 5 });
  agents[2]!.blackboard.set('bag', bag);
  frames(1);
  expect(hits()).toEqual([]);
  bag.push(2);
  agents[2]!.blackboard.set('bag', bag);
  frames(1);
  agents[1]!.blackboard.set('bag', 1);
  say({ type: 'resume' });
  frames(1);
  expect(hits()).toEqual(['3']);
});

test.each([
  [true, ['2', '3']],
  [false, ['3']],
])('a rule holds once for each agent that comes to break it (any: %s)', (any, agents) => {
  const { frames, say, hits } = counting(({ at }) => at === 0);
  const rule: WireRule = {
    id: 1,
    program: '1',
    never: 'lost && n > 2',
    tests: [['lost', 'failed', [2]]],
    any,
  };
  say({ type: 'watch', agent: '3' });
  say({ type: 'anyStops', stops: [], rules: [{ ...rule, id: 2, never: 'unset < n' }, rule] });
  for (let round = 0; round < 4; round++) {
    frames(3);
    say({ type: 'resume' });
  }
  expect(hits()).toEqual(agents);
});

test('a hit in a tick that throws is shown, and the hold outlasts the agent', () => {
  const Act = vi.fn(() => true);
  const { agents, frames, stop, take } = counting(Act);
  stop({ node: 2 });
  Act.mockImplementationOnce(() => {
    throw new Error('No path');
  });
  expect(() => agents[1]!.tick()).toThrow('No path');
  expect(JSON.stringify(take()[2])).toContain('["start",2],["log",2,"fault","No path"],["R",2],["R",0]');
  agents.splice(1, 1)[0]!.dispose();
  frames(2);
  expect(agents[0]!.blackboard.get('n')).toBe(1);
});

test.each(['detach', 'disconnect', 'edit'])('a %s forgets the stops on nodes', (how) => {
  const { agents, socket, frames, say, stop, answer } = counting();
  stop({ node: 2 });
  if (how === 'disconnect') socket.onclose();
  else if (how === 'detach') say({ type: 'watch', agent: null });
  else say({ type: 'edit', program: '1', project: JSON.stringify(COUNTING) });
  answer();
  frames(2);
  expect(agents[2]!.blackboard.get('n')).toBe(3);
});

test('a tree that is edited, or new, waits for its stops, and a key’s stay', () => {
  const json = project(task('Act'), {}, { name: 'Boss', root: task('Act') });
  const Act = vi.fn(() => true);
  const { program, agents, frames, say, stop, answer, hits } = linked(json, { Act });
  Act.mockClear();
  stop({ key: 'hp' });
  const boss = program.spawn({}, { tree: 'Boss' });
  boss.tick();
  stop({ key: 'hp' }, { id: 2, program: '2', node: 0 });
  boss.tick();
  expect(Act).not.toHaveBeenCalled();
  answer();
  boss.tick();
  expect(hits()).toEqual(['4']);

  say({ type: 'resume' });
  say({ type: 'edit', program: '1', project: JSON.stringify(json) });
  boss.tick();
  expect(Act).toHaveBeenCalledOnce();
  agents[1]!.blackboard.set('hp', 0);
  stop({ key: 'hp' });
  answer();
  frames(1);
  expect(hits()).toEqual(['2']);
});

test('a tree waits no more than three seconds for an editor that does not answer', () => {
  const { agents, frames, say, stop } = counting();
  stop({ key: 'hp' });
  say({ type: 'edit', program: '1', project: JSON.stringify(COUNTING) });
  const counts = [2500, 500].map((milliseconds) => {
    vi.advanceTimersByTime(milliseconds);
    frames(1);
    return agents[0]!.blackboard.get('n');
  });
  expect(counts).toEqual([1, 2]);
});

test('a hit is told although its agent is disposed of at once, or the socket is full', () => {
  const { agents, socket, frames, say, stop, hits } = counting();
  stop({ key: 'hp' });
  agents[2]!.blackboard.set('hp', 0);
  agents.pop()!.dispose();
  expect(hits()).toEqual(['3']);
  say({ type: 'resume' });
  Object.assign(socket, { bufferedAmount: 1e7 });
  agents[1]!.blackboard.set('hp', 0);
  frames(2);
  Object.assign(socket, { bufferedAmount: 0 });
  frames(1);
  expect([hits(), agents[1]!.blackboard.get('n')]).toEqual([['2'], 1]);
});

test.each(['hold', 'step'] as const)(
  'a %s holds when the watched agent goes, until the editor does',
  (type) => {
    const { agents, frames, say, stop } = counting();
    say({ type: 'watch', agent: '3' });
    stop();
    say({ type });
    agents.pop()!.dispose();
    say({ type: 'watch', agent: '3' });
    frames(3);
    const held = agents[0]!.blackboard.get('n');
    expect(held).toBe(type === 'step' ? 2 : 1);
    say({ type: 'watch', agent: null });
    frames(1);
    expect(agents[0]!.blackboard.get('n')).not.toBe(held);
  },
);

test('says what agents are doing, or last did, only while asked and when it changes', () => {
  const { frames, say, take } = counting(({ at }) => at === 1 || Status.Running);
  const beat = () => (frames(1), vi.advanceTimersByTime(250), take());
  expect(beat()).toEqual([]);
  say({ type: 'survey', on: true });
  const running = { tasks: ['Act'], running: true, agents: ['1', '3'] };
  expect(beat()).toEqual([
    { type: 'doing', activities: [running] },
    { type: 'doing', activities: [running, { tasks: ['Act'], running: false, agents: ['2'] }] },
  ]);
  expect(beat()).toEqual([]);
});
