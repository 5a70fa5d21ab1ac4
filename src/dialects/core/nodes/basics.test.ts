import { expect, test } from 'vitest';
import { rig } from '../testing/rig.ts';

test.each([
  ['Succeed', 'SS'],
  ['Fail', 'FF'],
  ['Running', 'RR'],
  ['Wait(2)', 'RRSRRS'],
  ['Wait(0)', 'SS'],
  ['Wait(-1)', 'SS'],
  ['Wait(0.0)', 'SS'],
  ['Wait(0.5)', 'RRSRRS'],
  ['Wait($one)', 'RRRRS'],
  ['RealtimeWait(0.25)', 'RSRS'],
  ['WaitRandom(0.5, 0.5)', 'RRS'],
])('%s gives %s at four ticks a second', (script, wanted) => {
  expect(rig(script, {}, { blackboard: [['one', 1]] }).results(wanted.length)).toBe(wanted);
});

test('sixty frames of a sixtieth make a second', () => {
  expect(rig('Wait(1.0)').results(61, 1 / 60)).toBe(`${'R'.repeat(60)}S`);
});

test('WaitRandom draws a time between its bounds at each start', () => {
  const waits = rig('WaitRandom(1.0, 2.0)').results(400).split('S').slice(0, -1);
  expect(new Set(waits.map(({ length }) => length))).toEqual(new Set([5, 6, 7, 8]));
});

test('a wait on a missing key fails and says why', () => {
  const run = rig('Wait($pause)');
  expect(run.tick()).toBe('F');
  expect(run.logs).toEqual(['fault: $pause must be a number, but is null.']);
});

test('logging nodes succeed, and the tick goes on after DebugBreak', () => {
  const script = 'sequence DebugLog("a") DebugLogWarning($at) DebugLogError($none) DebugBreak A';
  const run = rig(script, {}, { blackboard: [['at', { x: 1 }]] });
  expect(run.tick()).toBe('+A S');
  expect(run.logs).toEqual(['info: a', 'warning: {"x":1}', 'error: null', 'break: DebugBreak']);
});

test("logging a game's object that refers to itself does not break the tick", () => {
  const enemy: Record<string, unknown> = {};
  enemy.self = enemy;
  const run = rig('DebugLog($enemy)', {}, { blackboard: [['enemy', enemy]] });
  expect(run.tick()).toBe('S');
  expect(run.logs).toEqual(['info: an object']);
});
