import fc from 'fast-check';
import { expect, test } from 'vitest';
import { core } from '../dialects/core/dialect.ts';
import { coreProjects } from '../dialects/core/testing/arbitraries.ts';
import { rootOf } from '../dialects/core/testing/rig.ts';
import { BY_USER, OUTSIDE } from '../engine/events.ts';
import { Status } from '../engine/status.ts';
import type { Json, Project } from '../model/project.ts';
import type { TimedChange } from './change.ts';
import { Simulation } from './simulation.ts';

function simulate(project: Project) {
  const events: object[] = [];
  const simulation = new Simulation(project, core, {
    enter: (node, starting) => events.push({ kind: 'enter', node, starting }),
    result: (node, status) => events.push({ kind: 'result', node, status }),
    detail: (detail) => events.push(detail),
  });
  const tick = (...changes: TimedChange[]) => {
    simulation.tick(changes);
    return events.splice(0);
  };
  return { simulation, events, tick };
}

function write(after: number, key: string, value: Json | undefined): TimedChange {
  return { after, change: { kind: 'write', agent: 0, key, value } };
}

const result = (node: number, status: Status) => ({ kind: 'result', node, status });

test('a write inside a tick takes effect from that node on', () => {
  const events = simulate(rootOf('fallback @check("go") @check("go")')).tick(write(4, 'go', true));
  expect(events.slice(2)).toEqual([
    result(1, Status.Failed),
    { kind: 'enter', node: 2, starting: true },
    { kind: 'write', node: BY_USER, agent: 0, key: 'go', value: true },
    result(2, Status.Succeeded),
    result(0, Status.Succeeded),
  ]);
});

test('so does a changed stub', () => {
  const behaviours = [{ task: 'A', kind: 'pattern', results: 'F' }] as const;
  const events = simulate(rootOf('sequence A A')).tick({
    after: 4,
    change: { kind: 'behaviours', behaviours },
  });
  expect(events).toContainEqual(result(1, Status.Succeeded));
  expect(events).toContainEqual(result(2, Status.Failed));
});

test('a change placed past the end of its tick is still made', () => {
  const { simulation, tick } = simulate(rootOf('A'));
  tick(write(50, 'late', 1));
  expect(simulation.blackboards()).toEqual([new Map([['late', 1]])]);
});

test('adopting an edit halts removed nodes, and adds only the keys that it newly declares', () => {
  const keys = (...names: string[]) => names.map((key) => ({ key, value: 0 }));
  const { simulation, events, tick } = simulate({
    ...rootOf('A', { A: 'R' }),
    blackboard: keys('kept', 'gone'),
  });
  tick(write(0, 'kept', 5), write(0, 'gone', undefined));
  simulation.adopt({ ...rootOf('not B'), blackboard: keys('kept', 'gone', 'added') });
  expect(events).toEqual([{ kind: 'halt', node: 0, by: OUTSIDE }]);
  expect(Object.fromEntries(simulation.blackboards()[0]!)).toEqual({ kept: 5, added: 0 });
});

test('a restored simulation gives the same events again, even after an edit', () => {
  const property = fc.property(coreProjects, coreProjects, fc.nat(8), (project, other, before) => {
    const { simulation, events, tick } = simulate(project);
    const ticks = (length: number) => Array.from({ length }, () => tick());
    ticks(before);
    const [snapshot, setup] = [simulation.snapshot(), simulation.setup];
    const future = ticks(8);
    simulation.restore(snapshot);
    simulation.adopt(other);
    tick(write(1, 'n', 3), { after: 2, change: { kind: 'behaviours', behaviours: other.behaviours } });
    simulation.restore(snapshot, setup);
    expect(events).toEqual([]);
    expect(ticks(8)).toEqual(future);
  });
  fc.assert(property, { seed: 1 });
});
