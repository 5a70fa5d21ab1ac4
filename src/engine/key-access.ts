// Turns the names in a node into closures that read and write an agent's blackboard.
import { type Argument, keyOf, valueOf } from '../model/argument.ts';
import { memoByIdentity } from '../model/memo.ts';
import type { KeyDeclaration, KeyType } from '../model/project.ts';
import type { Agent } from './agent.ts';
import type { KeyTable } from './blackboard.ts';
import { writePath, readPath } from './fields.ts';
import { ExpressionError, describeType, isVector } from './operators.ts';
import { type Instance, ownKeysOf } from './outline.ts';
import { freshCopy, storedName } from './tree-scope.ts';

export type Read = (agent: Agent) => unknown;
/** Throws an `ExpressionError`. */
export type Write = (agent: Agent, value: unknown) => void;

/** Where a node's names are looked up. */
export interface KeyContext {
  readonly instance: Instance;
  readonly keys: KeyTable;
}

const TYPES: Readonly<Record<KeyType, readonly [noun: string, fits: (value: unknown) => boolean]>> = {
  number: ['a number', (value) => typeof value === 'number'],
  bool: ['true or false', (value) => typeof value === 'boolean'],
  text: ['text', (value) => typeof value === 'string'],
  vector: ['a vector', isVector],
  list: ['a list', Array.isArray],
};

/** Why the key cannot hold the value, if it cannot. */
export function valueFault({ key, type, oneOf }: KeyDeclaration, value: unknown): string | undefined {
  if (value === null) return undefined;
  if (oneOf && !oneOf.includes(value as string)) {
    const found = typeof value === 'string' ? `'${value}'` : describeType(value);
    return `"${key}" holds one of '${oneOf.join("', '")}', not ${found}.`;
  }
  return type && !TYPES[type][1](value)
    ? `"${key}" holds ${TYPES[type][0]}, not ${describeType(value)}.`
    : undefined;
}

function newReader(keys: KeyTable, key: string): Read {
  if (key.includes('.')) return (agent) => readPath(agent.blackboard, key);
  const slot = keys.claim(key);
  return (agent) => agent.blackboard.read(slot, key);
}

/** Nodes share them, which leaves more of a large tree in the processor's cache. */
const readersOf = memoByIdentity((_: KeyTable) => new Map<string, Read>());

export function keyReader({ instance, keys }: KeyContext, name: string): Read {
  const key = storedName(instance.scope, name);
  const readers = readersOf(keys);
  if (!readers.has(key)) readers.set(key, newReader(keys, key));
  return readers.get(key)!;
}

export function argumentReader(context: KeyContext, argument: Argument): Read {
  const [key, value] = [keyOf(argument), valueOf(argument)];
  return key === undefined ? () => value : keyReader(context, key);
}

/** With `isChecked`, it refuses a value that is not of the key's declared type. */
export function keyWriter({ instance, keys }: KeyContext, name: string, isChecked: boolean): Write {
  const key = storedName(instance.scope, name);
  const check = (written: string, value: unknown): void => {
    const declaration = isChecked && keys.declared.get(written);
    const fault = declaration && valueFault(declaration, value);
    if (fault) throw new ExpressionError(fault);
  };
  if (key.includes('.')) return (agent, value) => writePath(agent.blackboard, key, value, check);
  const slot = keys.claim(key);
  const { type, oneOf } = keys.declared.get(key) ?? {};
  const isTyped = !!(type ?? oneOf);
  return (agent, value) => {
    if (isTyped) check(key, value);
    agent.blackboard.write(slot, key, value);
  };
}

/** For a tree's root: gives its parameters and locals their starting values. Undefined if it has none. */
export function scopeStarter({ instance, keys }: KeyContext): ((agent: Agent) => void) | undefined {
  const own = ownKeysOf(instance).map(({ key, value }) => ({ key, value, slot: keys.claim(key) }));
  if (own.length === 0) return undefined;
  return ({ blackboard }) => {
    for (const { slot, key, value } of own) blackboard.write(slot, key, freshCopy(value));
  };
}
