import { expect, test } from 'vitest';
import { rig } from '../testing/rig.ts';

test.each(['false', 'null', '0', "''", 'missing'])('check fails on %s', (value) => {
  expect(rig(`@check("${value}")`).tick()).toBe('F');
});

test.each(['true', '-1', "'0'", 'empty'])('check succeeds on %s', (value) => {
  expect(rig(`@check("${value}")`, {}, { blackboard: [['empty', []]] }).tick()).toBe('S');
});

test.each(['n', '__proto__', '体力'])('later nodes of the same tick see what set wrote to %s', (key) => {
  const script = `sequence @set("${key}", "${key} + 1") @check("${key} == 2")`;
  expect(rig(script, {}, { blackboard: [[key, 0]] }).results(3)).toBe('FSF');
});

test('an error fails the node, is reported, and writes nothing', () => {
  const run = rig('fallback @set("n", "n + 1") A');
  expect(run.tick()).toBe('+A S');
  expect(run.logs).toEqual([
    'fault: In "n + 1": Cannot apply + to null and a number. There is no value in "n".',
  ]);
  expect(run.agent.blackboard.has('n')).toBe(false);
});
