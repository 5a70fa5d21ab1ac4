// The functions that any expression may call. Those that need an agent come with the expression's binding.
import type { Evaluate } from './expression.ts';
import { ExpressionError, type Vector, describeType, insistVectors } from './operators.ts';

export interface PureFunction {
  /** How many arguments it takes. */
  readonly least: number;
  readonly most: number;
  /** Its arguments are numbers, unless it has this. */
  readonly takesVectors?: true;
  readonly apply: (...values: never[]) => unknown;
}

function distance(from: unknown, to: Vector): number {
  insistVectors('distance', from, to);
  const x = from.x - to.x;
  const y = from.y - to.y;
  const z = (from.z ?? 0) - (to.z ?? 0);
  return Math.sqrt(x * x + y * y + z * z);
}

const unary = (apply: (value: number) => number): PureFunction => ({ least: 1, most: 1, apply });

export const FUNCTIONS: ReadonlyMap<string, PureFunction> = new Map<string, PureFunction>([
  ['abs', unary(Math.abs)],
  ['min', { least: 2, most: Infinity, apply: Math.min }],
  ['max', { least: 2, most: Infinity, apply: Math.max }],
  [
    'clamp',
    {
      least: 3,
      most: 3,
      apply: (value: number, low: number, high: number) => Math.min(Math.max(value, low), high),
    },
  ],
  ['floor', unary(Math.floor)],
  ['ceil', unary(Math.ceil)],
  ['round', unary(Math.round)],
  ['sqrt', unary(Math.sqrt)],
  [
    'vec',
    {
      least: 2,
      most: 3,
      apply: (x: number, y: number, z?: number) => (z === undefined ? { x, y } : { x, y, z }),
    },
  ],
  ['distance', { least: 2, most: 2, takesVectors: true, apply: distance }],
]);

/** The call throws an `ExpressionError` for an argument of the wrong type, or a result that is not finite. */
export function bindFunction<Source>(
  name: string,
  { takesVectors, apply }: PureFunction,
  operands: readonly Evaluate<Source>[],
): Evaluate<Source> {
  const call = apply as (...values: unknown[]) => unknown;
  const given = (value: unknown): unknown => {
    if (takesVectors || typeof value === 'number') return value;
    throw new ExpressionError(`${name} takes numbers, not ${describeType(value)}.`);
  };
  const result = (value: unknown): unknown => {
    if (typeof value !== 'number') return value;
    // Adding 0 makes 0 of -0.
    if (Number.isFinite(value)) return value + 0;
    throw new ExpressionError(`${name} has no finite result here.`);
  };
  const [first, second, third] = operands;
  if (third) return (source) => result(call(...operands.map((operand) => given(operand(source)))));
  if (second) return (source) => result(call(given(first!(source)), given(second(source))));
  return (source) => result(call(given(first!(source))));
}
