import fc from 'fast-check';
import { beforeAll, describe, expect, test } from 'vitest';
import { core } from '../../dialects/core/dialect.ts';
import { rootOf } from '../../dialects/core/testing/rig.ts';
import type { Project } from '../../model/project.ts';
import type { World } from '../../model/world.ts';
import { Simulation } from '../simulation.ts';
import { traceRun } from '../trace.ts';
import { worldAccess } from '../world/access.ts';
import { Arena } from '../world/arena.ts';
import { startingState } from '../world/state.ts';
import { CODE_LIMITS } from './limits.ts';
import { sandboxPending } from './sandbox.ts';
import { CENSUS_CODE, CENSUS_OF_NOTHING } from './testing/census.ts';
import { WORLD_FIELDS } from './world-fields.ts';

const coded = (code: string, tree = 'A'): Project => ({
  ...rootOf(tree),
  behaviours: [{ task: 'A', kind: 'code', code }],
});
/** The body starts on line 3. */
const ticking = (body: string) => `function tick(task) {\n  let count = task.dt;\n${body}\n}`;

function run(project: Project, ticks = 1) {
  const trace = traceRun(project, core);
  const all = Array.from({ length: ticks }, () => trace.next().value);
  return {
    results: all.map(({ root }) => root).join(''),
    logs: all.flatMap(({ logs }) => logs.map(({ text }) => text)),
  };
}

function simulate(project: Project) {
  const details: object[] = [];
  const simulation = new Simulation(project, core, {
    enter() {},
    result() {},
    detail: (detail) => details.push(detail),
  });
  return { simulation, details };
}

beforeAll(async () => {
  expect(sandboxPending(rootOf('A'))).toBeUndefined();
  await sandboxPending(coded(''));
});

describe('the API', () => {
  test('gives results, and keeps state between calls', () => {
    const code = ticking(
      'task.state.n = (task.state.n ?? -1) + 1; task.log(task.isStarting); return [RUNNING, true, false][task.state.n];',
    );
    expect(run(coded(code), 3)).toEqual({ results: 'RSF', logs: ['true', 'false', 'true'] });
  });

  test('passes arguments, time and the blackboard', () => {
    const code = `const tick = ({ args, dt, clock, blackboard: board }) => {
      board.set('__proto__', { a: ['巡回'] });
      board.get('__proto__').a.pop();
      console.log(args, dt === 1 / 60, clock === dt, board.get('__proto__'), board.get('none'));
      board.delete('__proto__');
      return !board.has('__proto__');
    }`;
    expect(run(coded(code, 'A(2, "x")'))).toEqual({
      results: 'S',
      logs: ['[2,"x"] true true {"a":["巡回"]} null'],
    });
  });

  test('calls halt when the task is interrupted, if there is one', () => {
    const tick = ticking('task.state.n = 7; return RUNNING;');
    const tree = 'race A Succeed';
    expect(run(coded(`${tick} function halt(task) { task.log(task.state.n); }`, tree)).logs).toEqual(['7']);
    expect(run(coded(tick, tree))).toEqual({ results: 'S', logs: [] });
  });

  test('shows the controls', () => {
    const { simulation, details } = simulate(
      coded(ticking('task.log(task.input.held, task.input.down.has("A")); return true;')),
    );
    simulation.tick([{ after: 0, change: { kind: 'controls', controls: { held: ['A'] } } }]);
    simulation.tick();
    expect(details).toMatchObject([{ text: '["A"] true' }, { text: '["A"] false' }]);
  });

  test('Math.random is task.random, at the top level too', () => {
    const { logs } = run(coded(ticking('task.log(task.random()); return true;')), 3);
    expect(new Set(logs).size).toBe(3);
    expect(
      run(coded(`const roll = Math.random(); ${ticking('task.log(roll); return true;')}`), 3).logs,
    ).toEqual(logs);
  });

  test('any JSON value crosses unchanged', () => {
    fc.assert(
      fc.property(fc.jsonValue({ maxDepth: 4, stringUnit: 'binary' }), (value) => {
        const { simulation } = simulate(
          coded(ticking('task.blackboard.set("out", task.blackboard.get("in")); return true;')),
        );
        simulation.tick([{ after: 0, change: { kind: 'write', agent: 0, key: 'in', value: value as null } }]);
        expect(JSON.stringify(simulation.blackboards()[0]!.get('out'))).toBe(JSON.stringify(value));
      }),
      { seed: 5 },
    );
  });

  test('loops of every form keep their meaning', () => {
    const body = `count = 0
      outer: for (const a of [1, 2]) for (var b in [1, 2]) { count++; continue outer }
      if (count) while (count < 4) count++
      else do count--; while (false)
      do count++; while (false);for (;;) break
      return count === 5 && b === '0'`;
    expect(run(coded(ticking(body)))).toEqual({ results: 'S', logs: [] });
  });
});

describe('the world', () => {
  const at = { x: 100, y: 100 };
  const world: World = {
    width: 400,
    height: 300,
    characters: [
      {
        name: 'Bo',
        shape: 'circle',
        colour: 'red',
        at,
        radius: 10,
        speed: 60,
        sight: 0,
        tree: 'Root',
        blackboard: [],
      },
    ],
    waypoints: [{ name: 'Gate', at: { x: 200, y: 100 } }],
    walls: [],
  };
  const inWorld = (body: string) => run({ ...coded(ticking(body)), world });

  test('acts, and shows the effect at once', () => {
    const body =
      'const { world } = task, { x } = world.self, result = world.MoveTo("Gate", undefined); task.log(world.self.x - x, world.HasTarget()); return result;';
    expect(inWorld(body)).toEqual({ results: 'R', logs: ['1 false'] });
  });

  test('reports a wrong call at its line', () => {
    expect(inWorld('task.world.MoveTo("Moon")').logs).toEqual([expect.stringMatching(/"Moon".*\(line 3\)$/)]);
  });

  test('offers every field that it describes', () => {
    const arena = new Arena(world, startingState(world), [], new Map());
    expect(Object.keys(WORLD_FIELDS).toSorted()).toEqual(
      Object.keys(worldAccess(arena, 0).describe()!).toSorted(),
    );
  });
});

describe('faults', () => {
  test.each([
    ['null.x;', 'TypeError', 3],
    ['throw new Error("No ammo");', 'A: No ammo', 3],
    ['\nthrow "bad";', 'A: bad', 4],
    ['while (count)throw{ code: 7 }', '{"code":7}', 3],
    ['try { throw 1; } catch (error) {\nthrow (count, error + 1) }', 'A: 2', 4],
    ['try { throw 1; } catch {}\nnull.x;', 'TypeError', 4],
    ['let = = 3;', 'SyntaxError', 3],
    ['undeclared = 1;', 'not defined', 3],
    ['return 1;', 'true, false or RUNNING, but returned 1', 3],
    ['if (!count) return true\nelse return;', 'but returned undefined', 4],
    ['const one = () => {\nreturn 1 };\nreturn one();', 'but returned 1', 5],
    ['[1].map(() => { return 1; });', 'but returned undefined', 1],
    ['return Promise.resolve(true);', 'async', 1],
    ['while (true) {}', 'steps', 3],
    ['for (;;) {}', 'steps', 3],
    ['do {} while (true);', 'steps', 3],
    ['while (count < 1) { count *= 0.5; }', 'steps', 3],
    ['for (;;) try { for (;;); } catch {}', 'steps', 3],
    ['/(a+)+$/.test("a".repeat(50) + "b");', 'steps', 3],
    ['[].includes.call({ length: 2 ** 53 }, 1);', 'steps', 3],
    ['for (const list = []; ; list.push(0)) list.includes(1);', 'steps', 3],
    ['for (;;) new ArrayBuffer(5e6);', 'steps', 3],
    ['for (const list = []; ; ) list.push({});', 'memory', 3],
    ['try { new ArrayBuffer(2e7); } catch { return true; }', 'memory', 3],
    ['(function again() { again(); })();', 'too deeply', 3],
    ['JSON.parse("[".repeat(1e5));', 'too deeply', 3],
    ['for (;;) task.log("again");', '100 lines', 3],
    ['for (;;) task.blackboard.set("a", 1);', '200 changes', 3],
    ['for (;;) task.blackboard.set("a", "x".repeat(9000));', 'characters of data', 3],
    ['task.blackboard.set("a", new Map());', 'a Map', 3],
    ['task.blackboard.set("a", 0 / 0);', 'NaN', 3],
    ['task.blackboard.set("a", JSON.parse("[".repeat(33) + "]".repeat(33)));', '32 levels', 3],
    ['task.state = 1; return true;', 'must be an object', 1],
  ])('%s', (body, cause, line) => {
    const { results, logs } = run(coded(ticking(body)));
    expect(results).toBe('F');
    expect(logs.at(-1)).toContain(cause);
    expect(logs.at(-1)).toContain(`(line ${line})`);
    expect(logs.length).toBeLessThanOrEqual(CODE_LIMITS.logLines + 1);
    expect(run(coded(ticking('return true;'))).results).toBe('S');
  });

  test.each([
    ['', 'must define function tick'],
    ['\r\nwhile (true);', '(line 2)'],
    [ticking('task.state.text = "x".repeat(2e5); return true;'), 'task.state holds more'],
    [ticking('throw { toJSON() { for (;;); } };'), 'cannot be shown'],
    [ticking('Array.prototype.toJSON = () => undefined; return true;'), 'beyond use'],
  ])('%j', (code, cause) => {
    expect(run(coded(code), 2)).toEqual({
      results: 'FF',
      logs: Array(2).fill(expect.stringContaining(cause)),
    });
  });
});

describe('isolation', () => {
  test('no network, storage, clock, DOM or file system can be found', () => {
    expect(run(coded(CENSUS_CODE), 2)).toEqual({
      results: 'SS',
      logs: [CENSUS_OF_NOTHING, CENSUS_OF_NOTHING],
    });
  });

  test('globals, closures, prototypes and promises carry nothing over', () => {
    const code = `let top = 0; const next = ((n) => () => ++n)(0);
      function tick(task) {
        for (const owner of [globalThis, Array.prototype, tick, task.blackboard]) task.log((owner.n = (owner.n ?? 0) + 1));
        task.log(++top); task.log(next());
        Promise.resolve().then(() => task.log('later'));
        return true;
      }`;
    expect(run(coded(code), 3).logs).toEqual(Array(18).fill('1'));
  });

  test('a replay runs out of steps at the very same place, whatever ran between', () => {
    const { simulation, details } = simulate(
      coded(ticking('for (let n = 0; ; n++) if (n % 9973 === 0) task.log(n, [n].sort());')),
    );
    const start = simulation.snapshot();
    simulation.tick();
    const first = details.splice(0);
    run(coded(ticking('for (const list = []; ; ) list.push({});')));
    simulation.restore(start);
    simulation.tick();
    expect(first.at(-1)).toMatchObject({ text: expect.stringContaining('steps') });
    expect(details).toEqual(first);
  });

  test('later calls leave a snapshot as it was', () => {
    const { simulation } = simulate(
      coded(
        ticking(
          '(task.state.seen ??= []).push(1); task.blackboard.set("seen", task.state.seen); return true;',
        ),
      ),
    );
    simulation.tick();
    const { state } = simulation.snapshot().agents[0]!;
    simulation.tick();
    expect(state).toMatchObject({
      blackboard: [['seen', [1]]],
      taskStates: [[expect.any(Number), { seen: [1] }]],
    });
  });
});
