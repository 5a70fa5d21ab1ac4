// The `facts` of the nodes that have expressions. Games leave these out.
import {
  type Formula,
  type KeyFormula,
  eventFormula,
  parameterFormula,
  valueFormula,
} from '../../../engine/node-facts.ts';
import type { CoreNodeType } from './record.ts';

type Facts = NonNullable<CoreNodeType['facts']>;

/** A score that is worked out gets values around this one too, so that it can beat the others. */
const HIGH_SCORE = 100;

function assign(target: Formula, value: Formula): Formula {
  return { kind: 'assign', parts: [target as KeyFormula, value] };
}

/** The formulas that `use` makes of all that the operands can give, with the tests by which each `?` chooses. */
function usingOutcomes(
  operands: readonly Formula[],
  use: (outcomes: Formula[]) => Formula[],
): { formulas: Formula[] } {
  const tests: Formula[] = [];
  const outcomesOf = (formula: Formula): Formula[] => {
    if (formula.kind !== 'other' || formula.operator !== '?') return [formula];
    tests.push(formula.parts[0]!);
    return formula.parts.slice(1).flatMap(outcomesOf);
  };
  const outcomes = operands.flatMap(outcomesOf);
  return { formulas: [...tests, ...use(outcomes)] };
}

export const testFacts: Facts = (_args, _children, operands) =>
  usingOutcomes(operands, (parts) => [{ kind: 'truth', parts }]);

export const setFacts: Facts = (_args, _children, [key, value]) =>
  usingOutcomes([value!], (values) => values.map((one) => assign(key!, one)));

export const onFacts: Facts = ([name], _children, [, key]) => {
  const event = eventFormula(name as string);
  return { formulas: [key ? assign(key, event) : event] };
};

export const sendFacts: Facts = ([name], _children, [, value = valueFormula(null)]) => ({
  formulas: [assign(eventFormula(name as string), value)],
});

export const switchFacts: Facts = (_args, _children, [value, ...cases]) =>
  usingOutcomes([value!], (values) => [
    ...values,
    ...values.flatMap((subject) => cases.map((one): Formula => ({ kind: 'equal', parts: [subject, one] }))),
  ]);

/** Each score is compared with 0 and with the others. Keys that are compared share their values, so one stands for all. */
export const utilityFacts: Facts = (_args, _children, operands) =>
  usingOutcomes(operands, (scores) => {
    const first = scores.find(({ kind }) => kind === 'key');
    return scores.flatMap((score): Formula[] => {
      const aboveZero: Formula = { kind: 'order', parts: [score, valueFormula(0)] };
      if (score.kind === 'other')
        return [aboveZero, { kind: 'other', parts: [score, valueFormula(HIGH_SCORE)] }];
      return first && first !== score ? [aboveZero, { kind: 'order', parts: [first, score] }] : [aboveZero];
    });
  });

/** The first item stands for them all. */
export const forEachFacts: Facts = (_args, _children, [key, list]) => ({
  writesFirst: true,
  formulas:
    list!.kind === 'key'
      ? [parameterFormula(list!, []), assign(key!, { ...list!, fields: [...(list!.fields ?? []), '0'] })]
      : [assign(key!, { kind: 'other', parts: [list!] })],
});
