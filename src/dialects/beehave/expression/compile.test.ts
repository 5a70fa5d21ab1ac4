import { expect, test } from 'vitest';
import { compileExpression } from './compile.ts';
import { Failure } from './operators.ts';

const BOARD = new Map<string, unknown>([
  ['hp', 5],
  ['体力', 1],
  ['off', false],
]);
const evaluate = (source: string) =>
  compileExpression(source).evaluate({ get: (key) => BOARD.get(key) ?? null });

// The operators' results and failures are those of Godot 4.6's Expression class.
test.each([
  ['not 1 == 2', true],
  ['!1 == 2', true],
  ['null == 1', false],
  ['true > false', true],
  ['-7 / 2', -3],
  ['-7 % 2', -1],
  ['7 / 2.0', 3.5],
  ['1 + 2 * -3', -5],
  ['(1 + 2) * .5', 1.5],
  ['not ""', true],
  ['null or 1', true],
  ['true || false && false', true],
  ['1 < 2 == true', true],
  [String.raw`'a' + "\"b"`, 'a"b'],
  ['get_value("hp") / 2.0', 2.5],
  ['get_value("体力")', 1],
  ['get_value("off", true)', false],
  ['get_value("none", 3)', 3],
  ['has_value("__proto__")', false],
])('%s is %j', (source, value) => expect(evaluate(source)).toBe(value));

test.each([
  '',
  'hp',
  'my key',
  '1 == true',
  '"a" == 1',
  'null < 1',
  'true >= false',
  '7.0 % 2',
  '1 / 0',
  '"a" and 1',
  '1 + true',
  'false and 1 / 0',
])('%j fails', (source) => expect(() => evaluate(source)).toThrow(Failure));

test.each([
  ['randf() < 1', 'it calls randf()'],
  ['constructor(1)', 'it calls constructor()'],
  ['get_value("at").x', 'it uses .'],
  ['get_value("hp") / 2', 'rounds down'],
  ['get_value("hp", 0, "other")', 'a section'],
  ['owner', 'it uses owner'],
  ['[1, 2]', 'it uses ['],
  ['0x10', 'it uses x10'],
  ['"open', 'it uses "'],
  ['1 +', 'it ends too early'],
  ['('.repeat(100_000), 'limit'],
])('case %# is left to Godot', (source, cause) => expect(() => compileExpression(source)).toThrow(cause));
