import { expect, test } from 'vitest';
import { rig } from '../testing/rig.ts';

test.each([
  ['not A', 'SFR', 'FSR'],
  ['mute A', 'SFR', 'SSR'],
  ['repeat A', 'S', 'RRRRR'],
  ['repeat(0) A', 'SSF', 'RRF'],
  ['repeat(3) A', 'S', 'RRSRRS'],
  ['repeat(2) A', 'RS', 'RRRS'],
  ['repeat(-4) A', 'S', 'SS'],
  ['repeat(2.5) A', 'S', 'RS'],
  ['repeat(3.5) A', 'S', 'RRRS'],
  ['repeat($two) A', 'S', 'RSRS'],
  ['@retry A', 'FFFS', 'RRRS'],
  ['@retry(2) A', 'F', 'RFRF'],
  ['@retry(2) A', 'FS', 'RSRS'],
  ['@timeout(0.5) A', 'RS', 'RSRS'],
  ['@timeout(0) A', 'R', 'RFRF'],
  ['@timeout($two) A', 'R', 'RRRRRRRRF'],
  ['@cooldown(1) A', 'S', 'SFFFSF'],
  ['@cooldown(0.5) A', 'RS', 'RSFRSF'],
])('%s over %s gives %s', (script, results, wanted) => {
  expect(rig(script, { A: results }, { blackboard: [['two', 2]] }).results(wanted.length)).toBe(wanted);
});

test('timeout halts its child without ticking it', () => {
  expect(rig('@timeout(0.5) A', { A: 'R' }).ticks(4)).toEqual(['+A R', '.A R', '!A F', '+A R']);
});

test("a child's failure starts no cooldown", () => {
  expect(rig('@cooldown(9) A', { A: 'FS' }).ticks(3)).toEqual(['+A F', '+A S', 'F']);
});

test('a halt does not clear a cooldown', () => {
  const run = rig('while\n\tGo\n\trepeat mute @cooldown(1) A', { Go: 'SFSSS' });
  expect(run.ticks(5)).toEqual(['+Go +A R', '+Go F', '+Go R', '+Go R', '+Go +A R']);
});

test('a halt clears the count of a repeat', () => {
  expect(rig('while Go repeat(2) A', { Go: 'SFSS' }).results(4)).toBe('RFRS');
});

test('a key that stops being a number fails the node, and halts its child', () => {
  const run = rig('@timeout($limit) A', { A: 'R' }, { blackboard: [['limit', 5]] });
  run.tick();
  run.agent.blackboard.set('limit', 'soon');
  expect(run.tick()).toBe('!A F');
  expect(run.logs).toEqual(['fault: $limit must be a number, but is text.']);
});
