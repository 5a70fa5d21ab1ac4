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

test('set on a path replaces the object, and makes those that are missing', () => {
  const squad = { alert: 'calm', size: 2 };
  const script = `sequence @set("squad.alert", "'combat'") @set("a.b.__proto__", "0.5") Wait($a.b.__proto__)`;
  const run = rig(script, {}, { blackboard: [['squad', squad]] });
  expect(run.tick()).toBe('R');
  expect(squad.alert).toBe('calm');
  expect(JSON.stringify(run.agent.blackboard.entries())).toBe(
    '[["squad",{"alert":"combat","size":2}],["a",{"b":{"__proto__":0.5}}]]',
  );
});

test('a key with a dot in its name wins over a field', () => {
  const run = rig(
    'sequence @set("a.b", "1") @set("c.d.e", "2")',
    {},
    {
      blackboard: [
        ['a.b', null],
        ['c.d', null],
      ],
    },
  );
  run.tick();
  expect(Object.fromEntries(run.agent.blackboard.entries())).toEqual({ 'a.b': 1, 'c.d': { e: 2 } });
});

test.each([
  [3, 'a number'],
  [[], 'a list'],
  [new Date(), 'an instance of a class'],
])('set refuses a field of %j', (value, found) => {
  const run = rig('@set("a.b", "1")', {}, { blackboard: [['a', value]] });
  expect(run.tick()).toBe('F');
  expect(run.logs[0]).toContain(`Cannot set the field "b" of ${found}.`);
});

test.each(['@set("a.b", "a")', 'sequence @set("a.b", "a") @set("a.c", "a")'])(
  '%s stops growing',
  (script) => {
    const run = rig(script);
    expect(run.results(40)).toMatch(/^S+F+$/);
    expect(run.logs[0]).toContain('too large or too deeply nested');
  },
);
