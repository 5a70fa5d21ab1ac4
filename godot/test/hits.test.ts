import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { TRIGGERS } from '../../src/debugger/breakpoints.ts';
import { core } from '../../src/dialects/core/dialect.ts';
import { coreNodes } from '../../src/dialects/core/node-set.ts';
import { coreProjects } from '../../src/dialects/core/testing/arbitraries.ts';
import { outlineTree } from '../../src/engine/outline.ts';
import type { TaskContext } from '../../src/engine/task.ts';
import { Status, compile } from '../../src/index.ts';
import { GameLink } from '../../src/library/live/game-link.ts';
import type { Socket } from '../../src/library/live/wire.ts';
import { LiveRecorder, liveSetup } from '../../src/live/live-recorder.ts';
import type { GameMessage, MessageToGame, WireEvent } from '../../src/live/protocol.ts';
import { readJsonFile } from '../../src/model/json/read.ts';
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
      return { hits: sent.filter(({ type }) => type === 'hit'), calls, doing, told: sent };
    });
  link.close();
  return ticks;
}

const isEntry = ([kind]: WireEvent) => kind === 'start' || kind === 'resume';

function movesIn(messages: GameMessage[]) {
  const events = messages.flatMap((message) => (message.type === 'events' ? message.events : []));
  return events.filter(([kind]) => ['start', 'resume', 'R', 'S', 'F', 'halt'].includes(kind));
}

/** The add-on tells the way down to a hit, and from there on what the library does. Whatever else ran is `unwatched`. */
function expectRestOfTick(text: string, told: GameMessage[], whole: GameMessage[]) {
  const [opening, tick] = told.slice(told.findIndex(({ type }) => type === 'watching'));
  if (opening?.type !== 'watching' || tick?.type !== 'events') return false;
  const { project } = readJsonFile({ name: 'game.json', text }, [core], new Set());
  new LiveRecorder(liveSetup(project, core, 'Agent', opening.unwatched), opening).add(tick);
  const moves = movesIn([tick]);
  const rest = moves.slice(moves.findIndex((move) => !isEntry(move)));
  expect(rest, text).toEqual(movesIn(whole).slice(-rest.length));
  const known = [...opening.unwatched!, ...moves.map(([, node]) => node)];
  expect(known, text).toEqual(
    expect.arrayContaining(
      movesIn(whole)
        .filter(isEntry)
        .map(([, node]) => node),
    ),
  );
  return true;
}

test('random trees, stops and rules give the same hits, calls, activities and events as in the library', () => {
  const sample = fc.sample(cases, { seed: 1, numRuns: 300 });
  const { answers, errors } = answerCases('hits', sample);
  expect(errors).toBe('');
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  const expected = sample.map(playInLibrary);
  vi.useRealTimers();
  let restsOfTicks = 0;
  for (const [at, one] of sample.entries())
    for (const [tick, { told: whole, ...same }] of expected[at]!.entries()) {
      const { told, ...answer } = answers[at][tick];
      expect(answer, JSON.stringify(one)).toEqual(same);
      if (expectRestOfTick(one.project, told, whole)) restsOfTicks++;
    }
  expect(restsOfTicks).toBeGreaterThan(500);
  expect(expected.flat().flatMap(({ hits }) => hits).length).toBeGreaterThan(1000);
});
