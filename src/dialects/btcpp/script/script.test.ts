import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Play } from '../../../simulation/testing/play.ts';
import { mainOf } from '../testing/xml-project.ts';
import { ScriptError, parseScript } from './parse.ts';

/** The value of `x` after the script, or the fault that it caused. */
function run(code: string, keys = {}) {
  const play = new Play(mainOf(`<Script code="${code}"/>`, { keys }));
  play.ticks(1);
  return play.faults[0] ?? play.read('x');
}

test.each([
  ['x := 7/2', 3.5],
  ['x := 0x1F', 31],
  ['x := 1 + 2 * 3 - -1', 8],
  ['x := 10 - 3 - 2', 5],
  ['x := true + true', 2],
  ['x := 6 & 3 == 2', 1],
  ['x := 1 | 2 & 4', 1],
  ['x := 5 ^ 1', 4],
  ['x := ~0', -1],
  ['y := -1; x := y ? 1 : 2', 1],
  ['x := 1 | 2; x /= 2', 1.5],
  ...['1 == 1', '!0', '1 || 0', 'true'].map((code) => [`x := ${code}; x /= 2`, 0.5] as const),
  ['x := 0x100000000 | 1', 4294967297],
  ['y := 3; x := 1 < y <= 3', 1],
  ['x := 3 > 2 > 1', 1],
  ['x := 0 || 1 && 0', 0],
  ['x := 0 ? 1 : 0 ? 2 : 3', 3],
  ['x := 0; 0 && (x = 1); 1 || (x += 1)', 2],
  ['x := 0.1 + 0.2 == 0.3', 1],
  ['x := 1 == 1.000001', 0],
  ["x := '2.0' == 2", 1],
  ["x := '2.0' == '2'", 0],
  ["x := 'a' < 'b'", 1],
  ["x := 'a' + 'b;'", 'ab;'],
  ["x := 'n' .. 3 .. '/' .. (1 + 2)", 'n3/3.000000'],
  ["y := 2.0; x := y .. ''", '2.000000'],
  ["x := 1..'a'", '1a'],
  ['x := 3.0; x /= 2;', 1.5],
  ['x := 4; x /= 2; x *= 3; x -= 1', 5],
  ["x := 1; x = '5'", 5],
  ["x := 'a'; x += 'b'", 'ab'],
  ['巡回 := 2; @x := 巡回', 2],
  ['__proto__ := 1; x := __proto__', 1],
])('%s gives %s', (code, value) => expect(run(code)).toBe(value));

test.each([
  ['x = 1', 'x is not on the blackboard'],
  ['x := y', 'y is not on the blackboard'],
  ['x := 3; x /= 2', 'x holds whole numbers, so it cannot take 1.5'],
  ["x := 'a'; x := 1", 'x holds text, so it cannot take 1'],
  ["x := 'a' + 1", '"+" needs a number'],
  ["x := 'a' == 1", 'cannot be compared with a number'],
  ['x := 1.5 & 1', 'needs a whole number'],
  ['x := -1 || 0', 'A condition must be zero or a positive number'],
  ["x := 'yes' ? 1 : 2", '"?" needs a number'],
  ['x := 5 % 2', 'at character 8, but has "%"'],
  ["x := 'open", 'opens at character 6 is never closed'],
  ['x := (1', 'ends where it needs ")"'],
  ['1 := 2', 'Only a name'],
  [`x := ${'('.repeat(5000)}1`, 'nested more than'],
  [`x := 'ab'${'; x += x'.repeat(40)}`, 'too long'],
])('%# fails with its cause', (code, message) => expect(run(code)).toContain(message));

test('starting values take fractions, and true and false stay what they are', () => {
  expect(run('x -= 0.5', { x: 100 })).toBe(99.5);
  expect(run('x = !x', { x: true })).toBe(false);
});

test('a very long sum needs no deep stack', () => {
  expect(run(`x := 0${'+1'.repeat(40_000)}`)).toBe(40_000);
});

test('any run of tokens is a script or a ScriptError, and never crashes a run', () => {
  const token = fc.constantFrom(..."x y 1 2.5 'a' ' := = += ( ) ? : ; .. + - ! ~ && | < == @ 0x".split(' '));
  fc.assert(
    fc.property(fc.array(token, { maxLength: 9 }), (tokens) => {
      // Alone, it names a key.
      fc.pre(tokens.join() !== '=');
      const outcome = run(tokens.join(' '), { x: 1 });
      if (parseScript(tokens.join(' ')) instanceof ScriptError) expect(outcome).toMatch(/^Script: In code: /);
    }),
    { seed: 8, numRuns: 300 },
  );
});
