import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compileExpression, expressionFault } from './expression.ts';
import { ExpressionError, isEqual } from './operators.ts';

class Enemy {
  get health() {
    return 7;
  }
  attack() {}
}

const VALUES = new Map<string, unknown>([
  ['at', { x: 1, y: 2 }],
  ['goal', { y: 2, x: 1 }],
  ['list', [10, 20]],
  ['体力', 30],
  ['enemy', new Enemy()],
  ['twin', new Enemy()],
]);

const evaluate = (source: string) =>
  compileExpression(source).evaluate({ get: (key) => VALUES.get(key) ?? null });

test.each([
  ['1 + 2 * 3 - 4', 3],
  ['(1 + 2) * -3', -9],
  ['8 / 4 / 4', 0.5],
  ['-7 % 4', -3],
  ["'a' + 'b'", 'ab'],
  ["'a' < 'b' == 2 >= 2", true],
  ['1 <= 0 || 1 > 0 && !0', true],
  ["1 && 'a'", true],
  ["0 || ''", false],
  ['false && -missing', false],
  ['true || -missing', true],
  ['0 ? -missing : 1 ? 2 : 3', 2],
  ["1 == '1'", false],
  ['0 != false', true],
  ['missing == null', true],
  ['at == goal', true],
  ['enemy == twin', false],
  ["at.x + at['y'] + list[1] + list.length", 25],
  ['体力 + enemy.health', 37],
])('%s is %j', (source, value) => expect(evaluate(source)).toBe(value));

test.each([
  'missing.x',
  'at.z',
  'list[5]',
  'constructor',
  'this',
  'at.__proto__',
  'list.push',
  'enemy.attack',
])('%s is null', (source) => expect(evaluate(source)).toBeNull());

test.each([
  ['missing + 1', 'null and a number'],
  ["'a' + 1", 'text and a number'],
  ['true * 2', 'a boolean and a number'],
  ["1 < '2'", 'a number and text'],
  ['missing >= missing', 'null and null'],
  ['-list', 'a list'],
  ['1 / 0', 'no finite result'],
  ['list[true]', 'index'],
])('%s is an error about %s', (source, message) => {
  expect(() => evaluate(source)).toThrow(ExpressionError);
  expect(() => evaluate(source)).toThrow(message);
});

test.each([
  [' ', 'empty'],
  ['a = 1', 'write =='],
  ['a !== 1', 'write !='],
  ['a & b', 'no operator &'],
  ['+a', 'no operator +'],
  ['a b', 'side by side'],
  ['f(1)', 'no function'],
  ['[1]', 'cannot make a list'],
  ["'a", 'Unclosed quote'],
  ['1e999', 'too large'],
  ['$hp < 3', 'without the $'],
  ['hp＜3', '"＜"'],
  ['at.x\u3000< 3', 'plain ASCII'],
  ['hp < ３', '"３"'],
  ['mood == ‘calm’', '"‘"'],
  ['('.repeat(5000), 'limit'],
])('case %# is refused before it runs', (source, message) => {
  expect(expressionFault(source)).toContain(message);
});

test('an expression lists the keys that it reads', () => {
  expect([...compileExpression('a.b + c[d] > 0 ? a : true').keys]).toEqual(['a', 'c', 'd']);
});

test('any text gives a value or an ExpressionError', () => {
  const unit = fc.constantFrom('at', 'list', '1', "'a'", 'null', ...'.[]()?:!-+*<, '.split(''), '==', '&&');
  const property = fc.property(fc.string({ unit, maxLength: 6 }), (source) => {
    try {
      return evaluate(source) !== undefined;
    } catch (error) {
      return error instanceof ExpressionError;
    }
  });
  expect(fc.check(property, { seed: 1, numRuns: 20_000 }).counterexample).toBeNull();
});

test('any JSON value equals its copy, and not a list that holds it', () => {
  const property = fc.property(fc.json(), (text) => {
    expect(isEqual(JSON.parse(text), JSON.parse(text))).toBe(true);
    expect(isEqual(JSON.parse(text), [JSON.parse(text)])).toBe(false);
  });
  fc.assert(property, { seed: 1 });
});
