import fc from 'fast-check';
import { expect, test } from 'vitest';
import { coreProjects } from '../dialects/core/testing/arbitraries.ts';
import { DEAF, Rig, rig } from '../dialects/core/testing/rig.ts';
import { Agent } from './agent.ts';
import { Status } from './status.ts';

const LAW = { seed: 1, numRuns: 200 };

test('the random numbers are those of mulberry32', () => {
  const { agent } = rig('A');
  expect([agent.random(), agent.random()]).toEqual([0.6270739405881613, 0.002735721180215478]);
});

test('a listener hears all that happens, in order', () => {
  const run = rig('race\n\tA\n\tsequence @set("k", "1") DebugLog("hi")', { A: 'R' });
  const heard: string[] = [];
  const hear =
    (name: string) =>
    (...details: unknown[]) =>
      void heard.push([name, ...details].join(' '));
  run.agent.listener = {
    enter: hear('enter'),
    result: hear('result'),
    halt: hear('halt'),
    write: hear('write'),
    log: hear('log'),
  };
  run.tick();
  expect(heard).toEqual([
    'enter 0 true',
    'enter 1 true',
    `result 1 ${Status.Running}`,
    'enter 2 true',
    'enter 3 true',
    'write 3 k 1 ',
    `result 3 ${Status.Succeeded}`,
    'enter 4 true',
    'log 4 info hi',
    `result 4 ${Status.Succeeded}`,
    `result 2 ${Status.Succeeded}`,
    'halt 1 0',
    `result 0 ${Status.Succeeded}`,
  ]);
});

test('a forced result halts what was running below the node', () => {
  const run = rig('sequence\n\tnot A\n\tB', { A: 'R' });
  run.tick();
  run.agent.listener = {
    ...DEAF,
    enter: (node) => (node === 1 ? { status: Status.Succeeded, isForced: true } : undefined),
  };
  expect(run.tick()).toBe('!A +B S');
});

test('agents of one program share no state', () => {
  const { program } = rig('sequence Wait(2) @set("done", "true")').agent;
  const agents = Array.from({ length: 600 }, () => new Agent(program, undefined));
  agents.forEach((agent, at) => Array.from({ length: at % 3 }, () => agent.runTick(1)));
  for (const agent of agents) agent.runTick(1);
  expect(agents.map(({ blackboard }) => blackboard.has('done'))).toEqual(agents.map((_, at) => at % 3 === 2));
});

test('listening changes nothing', () => {
  const property = fc.property(coreProjects, (project) => {
    const [plain, heard] = [new Rig(project), new Rig(project)];
    heard.agent.listener = DEAF;
    expect(heard.ticks(20)).toEqual(plain.ticks(20));
    expect(heard.agent.snapshot()).toEqual(plain.agent.snapshot());
  });
  fc.assert(property, LAW);
});

test('a task that throws leaves the same state, with or without a listener', () => {
  const property = fc.property(coreProjects, fc.integer({ min: 2, max: 5 }), (project, period) => {
    const [plain, heard] = [undefined, DEAF].map((listener) => {
      const run = new Rig(project);
      run.agent.listener = listener;
      run.code.set('A', () => {
        if (run.calls.get('A')! % period === 0) throw new Error('Thrown');
        return run.calls.get('A')! % 3 === 0;
      });
      return Array.from({ length: 20 }, () => {
        try {
          return [run.tick(), run.agent.snapshot()];
        } catch (error) {
          return [error, run.agent.snapshot()];
        }
      });
    });
    expect(heard).toEqual(plain);
  });
  fc.assert(property, LAW);
});

test('a task may take the listener away in the middle of a tick', () => {
  const run = rig('sequence\n\tA\n\tnot sequence B C', { C: 'F' });
  run.agent.listener = DEAF;
  run.code.set('A', () => {
    run.agent.listener = undefined;
    return true;
  });
  expect(run.tick()).toBe('+A +B +C S');
});

test('a retired agent keeps its time, and the next in its place starts from none', () => {
  const { agent } = rig('A');
  agent.runTick(2);
  agent.retire();
  const next = new Agent(agent.program, undefined);
  next.runTick(0.5);
  expect([agent.clock, agent.dt, next.clock]).toEqual([2, 2, 0.5]);
});

test('a restored agent repeats its run, however often it is restored', () => {
  const property = fc.property(coreProjects, fc.nat(10), (project, before) => {
    const run = new Rig(project);
    run.code.set('A', (_, task) => (task.state = Number(task.state ?? 0) + 1) % 3 === 0);
    run.ticks(before);
    const [snapshot, calls] = [run.agent.snapshot(), new Map(run.calls)];
    const future = run.ticks(12);
    for (const agent of [run.agent, new Agent(run.agent.program, undefined)]) {
      agent.restore(snapshot);
      Object.assign(run, { agent, calls: new Map(calls) });
      expect(run.ticks(12)).toEqual(future);
    }
  });
  fc.assert(property, LAW);
});

test.each([1, 200, 3000])(
  'in a tree of %d tasks, an agent that is kept holds little but its own state',
  (tasks) => {
    const { program } = rig(`sequence${'\n\tA'.repeat(tasks)}`).agent;
    const own = 2 * program.outline.length + 16;
    for (let count = 0; count < 1000; count++) {
      const { progress, slots } = new Agent(program, null);
      const held = [...new Set([progress.buffer, slots.buffer])].reduce(
        (sum, { byteLength }) => sum + byteLength,
        0,
      );
      expect(held).toBeLessThanOrEqual(Math.max(4096, own));
    }
  },
);

test('a program reuses the state of some retired agents, and lets go of the rest', () => {
  const { program } = rig('A').agent;
  const crowd = () => Array.from({ length: 10_000 }, () => new Agent(program, null));
  const retired = crowd();
  const blocks = new Set(retired.slice(0, -1000).map(({ progress }) => progress));
  for (const agent of retired) agent.retire();
  const reused = crowd().filter(({ progress }) => blocks.has(progress)).length;
  expect(reused).toBeGreaterThan(0);
  expect(reused).toBeLessThan(256);
});
