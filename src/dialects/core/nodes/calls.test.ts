import { expect, test } from 'vitest';
import { Status } from '../../../engine/status.ts';
import { Rig, rig } from '../testing/rig.ts';
import { projectFromScript } from '../testing/script.ts';

function throwingOnce() {
  let calls = 0;
  return () => {
    if (calls++ === 0) throw new Error('No path');
    return true;
  };
}

test('a task gets its arguments, with keys read at each call', () => {
  const run = rig('A(1, 2.5, true, "x", Mood.Angry, $k)');
  const seen: unknown[] = [];
  run.code.set('A', (_, task) => {
    seen.push(task.args);
    task.blackboard.set('k', task.clock);
    return Status.Running;
  });
  run.ticks(2);
  expect(seen).toEqual([null, 0.25].map((k) => [1, 2.5, true, 'x', 'Mood.Angry', k]));
});

test('each node has its own state, which outlasts a run', () => {
  const run = rig('fallback A A');
  run.code.set('A', (_, task) => (task.state = Number(task.state ?? 0) + 1) === 3);
  expect(run.ticks(3)).toEqual(['+A +A F', '+A +A F', '+A S']);
});

test('a task that returns no result fails and says why', () => {
  const run = rig('A');
  run.code.set('A', () => undefined as never);
  expect(run.tick()).toBe('+A F');
  expect(run.logs).toEqual(['fault: A must return true, false or a Status, but returned nothing.']);
});

test('a task that throws skips the rest of the tick, and is tried again on the next', () => {
  const run = rig('sequence A B C');
  run.code.set('B', throwingOnce());
  expect(() => run.tick()).toThrow('No path');
  expect(run.agent.program.outline[run.agent.node]!.node.name).toBe('B');
  expect(run.tick()).toBe('.B +C S');
});

test('a task that threw as it started is still halted', () => {
  const run = rig('while A B', { A: 'SF' });
  run.code.set('B', throwingOnce());
  expect(() => run.tick()).toThrow('No path');
  expect(run.tick()).toBe('+A !B F');
});

test('each reference to a tree has its own state', () => {
  const script = 'tree "Root"\n\tparallel tree "Sub" tree "Sub"\ntree "Sub"\n\tsequence A Wait(1) B';
  expect(new Rig(projectFromScript(script)).ticks(2)).toEqual(['+A +A R', '+B +B S']);
});
