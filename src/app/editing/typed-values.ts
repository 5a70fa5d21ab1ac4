// Reading the values that follow a node's name in the add search.
import { type Argument, convertArgument, kindOf } from '../../model/argument.ts';
import { type NodeType, type Parameter, parameterAt } from '../../model/node-type.ts';
import type { Port, PortValue } from '../../model/ports.ts';
import { Refusal } from '../../model/problem.ts';
import { argumentFault } from '../../model/validate-node.ts';
import { parseArgument, parseLiterals, splitAssignment } from '../session/argument-text.ts';

const MOST_WORDS_IN_NAME = 4;

/** The text less the brackets of a call. Those of `(a) || (b)` are not one pair, so they stay. */
function withoutBrackets(text: string): string {
  let depth = 0;
  const closing = [...text.matchAll(/"[^"]*"|'[^']*'|[()]/g)].find(
    ([token]) => (depth += Number(token === '(') - Number(token === ')')) === 0,
  );
  return text.startsWith('(') && closing?.index === text.length - 1 ? text.slice(1, -1).trim() : text;
}

/** Each way to split "wait random 1 3" or "wait(2)" into a name and its values, the shortest name first. */
export function splitsOf(query: string): [name: string, values: string][] {
  return [...query.matchAll(/(?<=^[^(]*[^\s(])[\s(]/g)]
    .slice(0, MOST_WORDS_IN_NAME)
    .map(({ index }) => [query.slice(0, index), withoutBrackets(query.slice(index).trim())]);
}

/** Each text as its parameter's usual kind. A node that names a key or an event takes "key = value", "key in list" or "key value". */
function asUsualKinds({ parameters }: NodeType, text: string): Argument[] | undefined {
  const [key, value] = splitAssignment(
    text.replace(/^([^\s=]+)\s+(?:(?:in|with|->|→)\s+)?(?=[^\s=])/, '$1='),
  );
  const texts = parameters[0]?.holds && parameters.length > 1 ? [key, ...(value ? [value] : [])] : [text];
  try {
    return parameters[0] && texts.map((part, at) => parseArgument(part, kindOf(parameters[at]!.initial)));
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}

/** People type "wait 2" for two seconds, so a whole number is a decimal one where that is usual. */
function inUsualKind(argument: Argument, parameter: Parameter | undefined): Argument {
  const isDecimal = parameter && kindOf(parameter.initial) === 'float' && kindOf(argument) === 'int';
  return isDecimal ? convertArgument(argument, 'float') : argument;
}

/**
 * Undefined if the text reads as more words of a name. Values that do not suit the node are still its
 * arguments, so that the user gets the node that they named, and a problem that says what is wrong.
 */
export function typedArguments(type: NodeType, text: string): Argument[] | undefined {
  if (!parameterAt(type, 0) || text === '') return undefined;
  const literals = type.parameters[0]?.holds
    ? undefined
    : parseLiterals(text)?.map((argument, at) => inUsualKind(argument, parameterAt(type, at)));
  const readings = [literals, asUsualKinds(type, text)].filter((args) => args !== undefined);
  const suits = (argument: Argument, at: number): boolean =>
    !!parameterAt(type, at) && !argumentFault(parameterAt(type, at)!, argument);
  return readings.find((args) => args.every(suits)) ?? (/^[\p{L}\s]*$/u.test(text) ? undefined : readings[0]);
}

/** Reads `name=value name=value`. With `takesBare`, any other text that is not a plain phrase is the first port's. */
export function typedPorts(
  ports: readonly Port[],
  text: string,
  takesBare: boolean,
): PortValue[] | undefined {
  const valueOf = ({ name, notation }: Port, typed: string): PortValue => ({
    name,
    value: notation?.read(typed) ?? typed,
  });
  const pairs = text.split(/,?\s+(?=\w+=[^=])/).map((pair) => {
    const [name, value] = splitAssignment(pair);
    const port = ports.find((known) => known.name === name);
    return port && value ? valueOf(port, value) : undefined;
  });
  if (pairs.every((pair) => pair !== undefined)) return pairs;
  const first = ports.find(({ group, minor }) => !group && !minor);
  return takesBare && first && !/^[\p{L}\s]*$/u.test(text) ? [valueOf(first, text)] : undefined;
}
