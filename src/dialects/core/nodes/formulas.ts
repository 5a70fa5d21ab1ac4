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

export const testFacts: Facts = (_args, _children, parts) => ({ formulas: [{ kind: 'truth', parts }] });

export const setFacts: Facts = (_args, _children, [key, value]) => ({ formulas: [assign(key!, value!)] });

export const onFacts: Facts = ([name], _children, [, key]) => {
  const event = eventFormula(name as string);
  return { formulas: [key ? assign(key, event) : event] };
};

export const sendFacts: Facts = ([name], _children, [, value = valueFormula(null)]) => ({
  formulas: [assign(eventFormula(name as string), value)],
});

export const switchFacts: Facts = (_args, _children, [subject, ...cases]) => ({
  formulas: cases.length > 0 ? cases.map((one) => ({ kind: 'equal', parts: [subject!, one] })) : [subject!],
});

/** Each score is compared with 0 and with the others. Keys that are compared share their values, so one stands for all. */
export const utilityFacts: Facts = (_args, _children, scores) => {
  const first = scores.find(({ kind }) => kind === 'key');
  return {
    formulas: scores.flatMap((score): Formula[] => [
      { kind: 'order', parts: [score, valueFormula(0)] },
      ...(score.kind === 'other'
        ? [{ kind: 'other', parts: [score, valueFormula(HIGH_SCORE)] } as const]
        : first && first !== score
          ? [{ kind: 'order', parts: [first, score] } as const]
          : []),
    ]),
  };
};

/** The first item stands for them all. */
export const forEachFacts: Facts = (_args, _children, [key, list]) => ({
  writesFirst: true,
  formulas:
    list!.kind === 'key'
      ? [parameterFormula(list!, []), assign(key!, { ...list!, fields: [...(list!.fields ?? []), '0'] })]
      : [assign(key!, { kind: 'other', parts: [list!] })],
});
