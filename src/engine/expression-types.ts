// Finds the parts of an expression whose known types do not fit. A part of unknown type fits anywhere.
import type jsep from 'jsep';
import { TYPE_NOUNS, type ValueType, type VisibleKeys, typeOfField, typeOfPath } from '../model/key-types.ts';
import type { NodeType } from '../model/node-type.ts';
import { KEY_TYPES, type KeyType, type TreeNode } from '../model/project.ts';
import { requoted } from '../model/rename.ts';
import { nearNameFinder } from '../model/validate-names.ts';
import { type Span, balanced, tokensOf } from './expression-tokens.ts';
import { parseExpression } from './expression.ts';
import { FUNCTIONS } from './functions.ts';
import { BINARY_OPERATORS, ExpressionError, isVector } from './operators.ts';

export interface Mismatch extends Span {
  readonly code: 'type-mismatch' | 'unknown-value';
  readonly message: string;
  /** What was probably meant in place of the span. */
  readonly replacement?: string;
}

/** What a value must be, and who says so: `"alert"`, or `A score`. */
export interface Wanted extends ValueType {
  readonly subject: string;
}

export interface Typed extends ValueType, Span {
  /** The literal texts that it can give. */
  readonly texts?: readonly (Span & { readonly text: string })[];
}

const SAMPLES: Readonly<Record<KeyType, unknown>> = {
  number: 1,
  bool: true,
  text: 'a',
  vector: { x: 1, y: 1 },
  list: [],
};

function typeOfValue(value: unknown): KeyType | undefined {
  if (typeof value === 'object') return isVector(value) ? 'vector' : undefined;
  return typeof value === 'number' ? 'number' : typeof value === 'string' ? 'text' : 'bool';
}

const knownResults = new Map<string, readonly (KeyType | undefined)[]>();

/** The types that the operator can give, found by applying it to samples. None if it refuses them all. */
function resultsOf(operator: string, left?: KeyType, right?: KeyType): readonly (KeyType | undefined)[] {
  const name = `${left} ${operator} ${right}`;
  const attempt = (one: KeyType, other: KeyType): (KeyType | undefined)[] => {
    try {
      return [typeOfValue(BINARY_OPERATORS.get(operator)!(SAMPLES[one], SAMPLES[other]))];
    } catch (error) {
      if (error instanceof ExpressionError) return [];
      throw error;
    }
  };
  if (!knownResults.has(name)) {
    const [ones, others] = [left ? [left] : KEY_TYPES, right ? [right] : KEY_TYPES];
    knownResults.set(name, [
      ...new Set(ones.flatMap((one) => others.flatMap((other) => attempt(one, other)))),
    ]);
  }
  return knownResults.get(name)!;
}

/** Undefined if the text is allowed. `near` is the allowed one that was probably meant. */
export function unknownValue(
  { subject, oneOf }: Wanted,
  text: string,
): { message: string; near: string | undefined } | undefined {
  if (!oneOf || oneOf.includes(text)) return undefined;
  const near = nearNameFinder(oneOf, 3)(text);
  const advice = near === undefined ? `It is one of '${oneOf.join("', '")}'.` : `Did you mean '${near}'?`;
  return { message: `${subject} is never '${text}'. ${advice}`, near };
}

/** What the node's expression must give, if that is known. */
export function wantedBy({ args }: TreeNode, { expects }: NodeType, keys: VisibleKeys): Wanted | undefined {
  if (expects !== 'key') return expects && { subject: 'It', type: expects };
  return typeof args[0] === 'string' ? { ...typeOfPath(keys, args[0]), subject: `"${args[0]}"` } : undefined;
}

/** The expression must be one that compiles. */
export function checkTypes(
  source: string,
  keys: VisibleKeys,
  wanted?: Wanted,
): { result: Typed; mismatches: Mismatch[] } {
  const mismatches: Mismatch[] = [];
  // The walk below meets names and literals in the order of the text.
  const tokens = tokensOf(source).values();
  const next = (): Span => tokens.next().value ?? { from: 0, to: source.length };
  const written = (part: Span): string => {
    const { from, to } = balanced(source, part);
    return source.slice(from, to);
  };
  const report = (part: Span, message: string): void =>
    void mismatches.push({ ...balanced(source, part), code: 'type-mismatch', message });

  function checkTexts({ texts = [] }: Typed, against: Wanted): void {
    for (const { text, from, to } of texts) {
      const fault = unknownValue(against, text);
      const replacement = fault?.near === undefined ? undefined : requoted(fault.near, source.slice(from));
      if (fault) mismatches.push({ from, to, code: 'unknown-value', message: fault.message, replacement });
    }
  }

  function insist(part: Typed, against: Wanted): void {
    const { subject, type } = against;
    if (!type || !part.type || part.type === type) checkTexts(part, against);
    else
      report(
        part,
        `${subject} must be ${TYPE_NOUNS[type]}, but ${written(part)} is ${TYPE_NOUNS[part.type]}.`,
      );
  }

  function binary({ operator, ...sides }: jsep.BinaryExpression): Typed {
    const [left, right] = [infer(sides.left), infer(sides.right)];
    const span = { from: left.from, to: right.to };
    const nouns = [left, right].flatMap(({ type }) => (type ? TYPE_NOUNS[type] : []));
    if (operator === '==' || operator === '!=') {
      if (left.type && right.type && left.type !== right.type) {
        report(
          span,
          `${written(left)} is ${nouns[0]} and ${written(right)} is ${nouns[1]}, so they are never equal.`,
        );
      } else {
        if (left.oneOf) checkTexts(right, { ...left, subject: `"${written(left)}"` });
        if (right.oneOf) checkTexts(left, { ...right, subject: `"${written(right)}"` });
      }
    }
    if (!BINARY_OPERATORS.has(operator)) return { ...span, type: 'bool' };
    const results = resultsOf(operator, left.type, right.type);
    if (results.length === 0) report(span, `Cannot apply ${operator} to ${nouns.join(' and ')}.`);
    return { ...span, type: results.length === 1 ? results[0] : undefined };
  }

  function call({ callee, arguments: operands }: jsep.CallExpression): Typed {
    const { name } = callee as jsep.Identifier;
    const { from, to } = next();
    const parts = operands.map(infer);
    const type = FUNCTIONS.get(name)?.takesVectors ? 'vector' : 'number';
    for (const part of parts) insist(part, { subject: `An argument of ${name}`, type });
    const gives = name === 'vec' ? 'vector' : name === 'isRunning' ? 'bool' : 'number';
    return { from, to: parts.at(-1)?.to ?? source.indexOf(')', to) + 1, type: gives };
  }

  function member({ object, property, computed }: jsep.MemberExpression): Typed {
    const owner = infer(object);
    const span = { from: owner.from, to: (computed ? infer(property) : next()).to };
    if (owner.type === 'number' || owner.type === 'bool')
      report(span, `${written(owner)} is ${TYPE_NOUNS[owner.type]}, which has no fields.`);
    return computed ? span : { ...span, ...typeOfField(owner, (property as jsep.Identifier).name) };
  }

  function unary({ operator, argument }: jsep.UnaryExpression): Typed {
    const operand = infer(argument);
    const span = { from: source.lastIndexOf(operator, operand.from - 1), to: operand.to };
    if (operator === '!') return { ...span, type: 'bool' };
    if (operand.type && operand.type !== 'number') report(span, `Cannot negate ${TYPE_NOUNS[operand.type]}.`);
    return { ...span, type: 'number' };
  }

  function conditional({ test, consequent, alternate }: jsep.ConditionalExpression, against?: Wanted): Typed {
    const [{ from }, one, other] = [infer(test), fitting(consequent, against), fitting(alternate, against)];
    const texts = [...(one.texts ?? []), ...(other.texts ?? [])];
    return { from, to: other.to, type: one.type === other.type ? one.type : undefined, texts };
  }

  function infer(syntax: jsep.Expression): Typed {
    const node = syntax as jsep.CoreExpression;
    if (node.type === 'BinaryExpression') return binary(node);
    if (node.type === 'CallExpression') return call(node);
    if (node.type === 'MemberExpression') return member(node);
    if (node.type === 'UnaryExpression') return unary(node);
    if (node.type === 'ConditionalExpression') return conditional(node);
    const { from, to } = next();
    if (node.type !== 'Literal') {
      const { type, oneOf } = keys.get(source.slice(from, to)) ?? {};
      return { from, to, type, oneOf };
    }
    const texts = typeof node.value === 'string' ? [{ from, to, text: node.value }] : [];
    return { from, to, type: typeOfValue(node.value), texts };
  }

  /** Each arm of a conditional must fit by itself. */
  function fitting(syntax: jsep.Expression, against: Wanted | undefined): Typed {
    if (syntax.type === 'ConditionalExpression')
      return conditional(syntax as jsep.ConditionalExpression, against);
    const part = infer(syntax);
    if (against) insist(part, against);
    return part;
  }

  return { result: fitting(parseExpression(source), wanted), mismatches };
}
