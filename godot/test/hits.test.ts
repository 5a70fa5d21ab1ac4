import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { TRIGGERS } from '../../src/debugger/breakpoints.ts';
import { coreNodes } from '../../src/dialects/core/node-set.ts';
import { coreProjects } from '../../src/dialects/core/testing/arbitraries.ts';
import { outlineTree } from '../../src/engine/outline.ts';
import type { TaskContext } from '../../src/engine/task.ts';
import { Status, compile } from '../../src/index.ts';
import { GameLink } from '../../src/library/live/game-link.ts';
import type { Socket } from '../../src/library/live/wire.ts';
import type { GameMessage, MessageToGame } from '../../src/live/protocol.ts';
import { writeProjectJson } from '../../src/model/json/write.ts';
import { entryTree } from '../../src/model/lookup.ts';
import { RULE_TESTS } from '../../src/model/rule.ts';
import { projectTasks } from '../../src/model/tasks.ts';
import { answerCases } from './testing/godot.ts';
import { resultsOf } from './testing/runs.ts';

const STATUSES: Record<string, Status> = { R: Status.Running, S: Status.Succeeded, F: Status.Failed };

const cases = coreProjects.chain((project) => {
  const node = fc.nat(outlineTree(project, entryTree(project, coreNodes)!, coreNodes).length - 1);
  const place = fc.oneof(
    { weight: 4, arbitrary: fc.record({ node, on: fc.constantFrom(...TRIGGERS) }) },
    fc.constant({ key: 'n' }),
  );
  const condition = fc.constantFrom(undefined, undefined, 'count > 1', 'n % 2 == 0', 'unset < 1');
  const stop = fc.tuple(place, condition, fc.nat(4));
  const rule = fc.record({
    never: fc.constantFrom('it', 'it && n > 0', '!it', 'it || unset < 1'),
    tests: fc.tuple(
      fc.tuple(fc.constant('it'), fc.constantFrom(...RULE_TESTS), fc.array(node, { maxLength: 3 })),
    ),
    any: fc.constantFrom(true, true, false),
  });
  return fc
    .tuple(fc.array(stop, { maxLength: 3 }), fc.array(rule, { maxLength: 2 }))
    .map(([stops, rules]) => ({
      project: writeProjectJson(project),
      tasks: projectTasks(project, coreNodes).map(({ name }) => name),
      results: resultsOf(project),
      frames: 10,
      anyStops: {
        type: 'anyStops',
        stops: stops.map(([at, condition, skip], id) => ({
          id,
          program: '1',
          ...at,
          condition,
          names: [['count', 'n']],
          skip,
        })),
        rules: rules.map((one, at) => ({ id: 10 + at, program: '1', ...one })),
      } as MessageToGame,
    }));
});

/** As hits.gd does. */
function playInLibrary({
  project,
  tasks,
  results,
  frames,
  anyStops,
}: typeof cases extends fc.Arbitrary<infer Case> ? Case : never) {
  let calls: string[] = [];
  let sent: GameMessage[] = [];
  const stub = (name: string) => ({
    tick(counts: Map<string, number>, task: TaskContext) {
      calls.push((task.isStarting ? '+' : '.') + name);
      if (name === 'E') task.blackboard.set('flag', !task.blackboard.get('flag'));
      const [letters, count] = [results[name] ?? 'S', counts.get(name) ?? 0];
      counts.set(name, count + 1);
      return STATUSES[letters[count % letters.length]!]!;
    },
    halt: () => void calls.push(`!${name}`),
  });
  const stubs = Object.fromEntries(tasks.map((name) => [name, stub(name)]));
  const program = compile(JSON.parse(project), stubs, { onError() {}, onLog() {} });
  const socket = {
    bufferedAmount: 0,
    send: (text: string) => sent.push(JSON.parse(text)),
  } as unknown as Socket;
  const link = new GameLink(program, {}, { open: () => socket, drop() {} });
  const obey = (message: MessageToGame) =>
    socket.onmessage!.call(socket as WebSocket, { data: JSON.stringify(message) } as MessageEvent);
  vi.advanceTimersByTime(1000);
  socket.onopen!.call(socket as WebSocket, new Event('open'));
  const agents = [1, 2, 3].map((seed) => program.spawn(new Map(), { seed }));
  obey({ type: 'survey', on: true });
  obey(anyStops);
  const ticks = Array.from({ length: frames }, () => agents)
    .flat()
    .map((agent) => {
      [calls, sent] = [[], []];
      agent.tick(0.125);
      obey({ type: 'resume' });
      obey({ type: 'survey', on: true });
      const doing = sent.findLast((message) => message.type === 'doing')!.activities;
      return { hits: sent.filter(({ type }) => type === 'hit'), calls, doing };
    });
  link.close();
  return ticks;
}

test('random trees, stops and rules give the same hits, calls and activities as in the library', () => {
  const sample = fc.sample(cases, { seed: 1, numRuns: 300 });
  const { answers, errors } = answerCases('hits', sample);
  expect(errors).toBe('');
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  const expected = sample.map(playInLibrary);
  vi.useRealTimers();
  sample.forEach((one, at) => expect(answers[at], JSON.stringify(one)).toEqual(expected[at]));
  expect(expected.flat().flatMap(({ hits }) => hits).length).toBeGreaterThan(1000);
});
