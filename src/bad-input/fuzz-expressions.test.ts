import { compileExpression as compileGodot } from '../dialects/beehave/expression/compile.ts';
import { runScript } from '../dialects/btcpp/script/evaluate.ts';
import { ScriptError, type Value, parseScript } from '../dialects/btcpp/script/parse.ts';
import { compileExpression } from '../engine/expression.ts';
import { ExpressionError } from '../engine/operators.ts';
import { fuzz } from './testing/fuzz.ts';

const BOARD = new Map<string, unknown>([
  ['hp', 5],
  ['name', 'Orc'],
  ['at', { x: 1, path: [2, null] }],
]);
const keys = { get: (key: string) => BOARD.get(key) ?? null };

const failingOnlyWith =
  (kind: new () => Error, evaluate: (source: string) => unknown) => (source: string) => {
    try {
      evaluate(source);
      return true;
    } catch (error) {
      if (error instanceof kind && error.message) return false;
      throw error;
    }
  };

fuzz(
  'expressions',
  ['(hp + 2) * -3 % 4 >= 1.5 || !at', `name + 'a' == "b" ? at.x : at['path'][0] / at.path.length`],
  failingOnlyWith(ExpressionError, (source) => compileExpression(source).evaluate(keys)),
);

fuzz(
  'Godot expressions',
  ['not (get_value("hp") + 2) * -.5 >= 7 % 2 or has_value("at")', `get_value("none", 'a') + "\\"b" == "c"`],
  failingOnlyWith(ExpressionError, (source) => compileGodot(source).evaluate(keys)),
);

fuzz(
  'BehaviorTree.CPP scripts',
  [
    "x := 0x1F & ~2 | 1 ^ 3; x *= 2; @y := 'n' .. x / 1.5",
    "x := 4; z := 1 < x <= 9 && !false ? -(x - 1) : 'a'",
  ],
  failingOnlyWith(ScriptError, (source) => {
    const script = parseScript(source);
    if (script instanceof ScriptError) throw script;
    const entries = new Map<string, Value>();
    runScript(script, {
      read: (name) => entries.get(name),
      typeOf: () => undefined,
      portTypeOf: () => undefined,
      write: (name, value) => void entries.set(name, value),
    });
  }),
);
