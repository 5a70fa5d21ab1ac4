// What a node needs from outside its tree, in terms that all dialects share. Games leave this out.
import type jsep from 'jsep';
import type { Json } from '../model/project.ts';
import { parseExpression } from './expression.ts';
import type { Result } from './status.ts';

export interface KeyFormula {
  readonly kind: 'key';
  /** As the agent's blackboard has it. */
  readonly key: string;
  readonly fields?: readonly string[];
  /** Reading it while it has no value is a fault. */
  readonly isNeeded?: boolean;
  /** It is named like a constant that the host registers. */
  readonly isEnum?: boolean;
}

/** An expression, reduced to how it uses keys. `truth` tests whether each part is true, and `other` is any other use. */
export type Formula =
  | KeyFormula
  | { readonly kind: 'value'; readonly value: Json }
  | { readonly kind: 'equal' | 'order' | 'truth'; readonly parts: readonly Formula[] }
  /** In Tickwood's own expressions, `operator` is the binary operator, the function or `?`. */
  | { readonly kind: 'other'; readonly parts: readonly Formula[]; readonly operator?: string }
  /** `isStart` says that it gives a tree's parameter or local its starting value. */
  | {
      readonly kind: 'assign';
      readonly parts: readonly [target: KeyFormula, value: Formula];
      readonly isStart?: true;
    };

export interface NodeFacts {
  /** What the node itself works out from the blackboard. The arguments of a user's task are not among them. */
  readonly formulas: readonly Formula[];
  /** Keys whose writes it notices, whatever their values. */
  readonly watched?: readonly string[];
  /** Keys that it gives a value at load, as a subtree's call does its literals. */
  readonly loaded?: readonly string[];
  /** Keys that a task is declared to write. */
  readonly writes?: readonly string[];
  /** It makes its writes before it runs a child. */
  readonly writesFirst?: boolean;
  /** Keys that must hold the name of the entry that it writes. */
  readonly naming?: readonly string[];
  /** The ports of a user's node that name keys. Only a model gives their direction. */
  readonly ports?: readonly { name: string; key: string; direction?: 'in' | 'out' | 'inout' }[];
  /** Results that it can give in place of its own work, as a precondition's, and any skip of its own. */
  readonly extraResults?: readonly Result[];
  /** It ends only by succeeding, faults aside. */
  readonly neverFails?: boolean;
  /** How many evenly spaced random numbers it takes to bring about all that its draws can. NaN if only a run can tell. */
  readonly draws?: number;
  /** The player's controls that can decide its result. */
  readonly controls?: readonly string[];
  /** It notices every control. */
  readonly readsAllControls?: boolean;
  /** It can make its driver tick the tree again within the same tick. */
  readonly wakes?: boolean;
  /** Its values that matter in a game, but that a simulation passes over. */
  readonly unsimulated?: readonly unknown[];
  /** It is a reference that does just what its tree's root would do in its place. */
  readonly isTransparent?: boolean;
}

/** A port as a run reads it, wherever its value is written down. It has a value or a key. */
export interface RunPort {
  readonly name: string;
  readonly value?: string;
  /** As the agent's blackboard has it. */
  readonly key?: string;
  /** The user's code is not given it. */
  readonly isForEngine?: boolean;
}

export function valueFormula(value: Json): Formula {
  return { kind: 'value', value };
}

const EVENT_PREFIX = '\0event ';

/** An event's value stands in formulas as a key, under a name that no key has. */
export function eventFormula(event: string): KeyFormula {
  return { kind: 'key', key: EVENT_PREFIX + event };
}

/** The event that the key of a formula stands for, if any. */
export function eventOf(key: string): string | undefined {
  return key.startsWith(EVENT_PREFIX) ? key.slice(EVENT_PREFIX.length) : undefined;
}

/** The kind of formula that a binary operator makes, in any of the dialects' languages. */
export function kindOfOperator(operator: string): 'equal' | 'order' | 'truth' | 'other' {
  if (operator === '==' || operator === '!=') return 'equal';
  if (['&&', '||', 'and', 'or'].includes(operator)) return 'truth';
  return /^[<>]=?$/.test(operator) ? 'order' : 'other';
}

export function negated(operand: Formula): Formula {
  return operand.kind === 'value' && typeof operand.value === 'number'
    ? valueFormula(0 - operand.value)
    : { kind: 'other', parts: [operand] };
}

/** A key that is used as it is, where `sample` is a value that would do. */
export function parameterFormula(key: KeyFormula, sample: Json): Formula {
  return { kind: 'other', parts: [key, valueFormula(sample)] };
}

function formulaOfCall(call: jsep.CallExpression): Formula {
  const [operator, parts] = [(call.callee as jsep.Identifier).name, call.arguments.map(formulaOfSyntax)];
  // It is true or false by the nodes' state alone.
  if (operator === 'isRunning') return { kind: 'truth', parts };
  const numbers = parts.flatMap((part) =>
    part.kind === 'value' && typeof part.value === 'number' ? part.value : [],
  );
  return operator === 'vec' && numbers.length === parts.length
    ? valueFormula(Object.fromEntries(numbers.map((number, at) => ['xyz'[at]!, number])))
    : { kind: 'other', parts, operator };
}

function formulaOfSyntax(syntax: jsep.Expression): Formula {
  const node = syntax as jsep.CoreExpression;
  if (node.type === 'Literal') return valueFormula(node.value as Json);
  if (node.type === 'Identifier') return { kind: 'key', key: node.name };
  if (node.type === 'UnaryExpression') {
    const operand = formulaOfSyntax(node.argument);
    return node.operator === '!' ? { kind: 'truth', parts: [operand] } : negated(operand);
  }
  if (node.type === 'BinaryExpression') {
    const { operator } = node;
    const [kind, parts] = [kindOfOperator(operator), [node.left, node.right].map(formulaOfSyntax)];
    return kind === 'other' ? { kind, parts, operator } : { kind, parts };
  }
  if (node.type === 'ConditionalExpression') {
    const test: Formula = { kind: 'truth', parts: [formulaOfSyntax(node.test)] };
    return {
      kind: 'other',
      parts: [test, ...[node.consequent, node.alternate].map(formulaOfSyntax)],
      operator: '?',
    };
  }
  if (node.type === 'CallExpression') return formulaOfCall(node);
  if (node.type !== 'MemberExpression') return { kind: 'key', key: 'this' };
  const [owner, field] = [formulaOfSyntax(node.object), formulaOfSyntax(node.property)];
  const name = node.computed
    ? field.kind === 'value' && field.value
    : (node.property as jsep.Identifier).name;
  return owner.kind === 'key' && (typeof name === 'string' || typeof name === 'number')
    ? { ...owner, fields: [...(owner.fields ?? []), String(name)] }
    : { kind: 'other', parts: node.computed ? [owner, field] : [owner] };
}

/** For one of Tickwood's own expressions, which must be free of mistakes. */
export function formulaOfExpression(source: string): Formula {
  return formulaOfSyntax(parseExpression(source));
}

/** The formula and all within it. */
export function partsOf(formula: Formula): Formula[] {
  return 'parts' in formula ? [formula, ...formula.parts.flatMap(partsOf)] : [formula];
}
