import type { Agent } from '../../../engine/agent.ts';
import { OUTSIDE } from '../../../engine/events.ts';
import { describeType } from '../../../engine/operators.ts';
import { type Scope, resolve } from '../../../engine/scope.ts';
import { SCOPE_SEPARATOR } from '../../../engine/tree-scope.ts';
import { describeMisfit, literalType, parseAs } from '../literals.ts';
import type { Environment } from '../script/evaluate.ts';
import { integer, real } from '../script/operators.ts';
import { ScriptError, type Value } from '../script/parse.ts';
import type { Version } from '../version.ts';

/** A scope as plain data, with the key of its call. */
type LoadedScope = Pick<Scope, 'prefix' | 'literals'> & { readonly call: string };

/** What a whole tree keeps in an agent. */
export interface TreeState {
  /** Some node has asked for another pass. */
  readonly isAwake: boolean;
  /** By key, for numbers that the tree created. JavaScript's own cannot tell 3 from 3.0. */
  readonly isReal: ReadonlyMap<string, boolean>;
  /** The subtrees' scopes that the blackboard was last set up for. */
  readonly scopes?: readonly LoadedScope[];
  /** By key, what the entries that are read only at load held then. Null for nothing. */
  readonly atLoad: ReadonlyMap<string, unknown>;
  /** The keys that UnsetBlackboard has removed, and with them what their ports had made of them. */
  readonly unset: readonly string[];
  /** False until the first tick, and from an edit until the next. */
  readonly isLoaded: boolean;
}

const FRESH: TreeState = { isAwake: false, isLoaded: false, isReal: new Map(), atLoad: new Map(), unset: [] };

export function stateOf(agent: Agent): TreeState {
  return (agent.driverState as TreeState | undefined) ?? FRESH;
}

export function changeState(agent: Agent, change: Partial<TreeState>): void {
  agent.driverState = { ...stateOf(agent), ...change };
}

export function withKeysRenamed(state: unknown, follow: (key: string) => string): TreeState {
  const { isReal, atLoad, unset, scopes, ...rest } = (state as TreeState | undefined) ?? FRESH;
  const followed = <Item>(byKey: ReadonlyMap<string, Item>): Map<string, Item> =>
    new Map([...byKey].map(([key, item]) => [follow(key), item]));
  return {
    ...rest,
    isReal: followed(isReal),
    atLoad: followed(atLoad),
    unset: unset.map(follow),
    scopes: scopes?.map((scope) => ({ ...scope, literals: followed(scope.literals) })),
  };
}

function noteType(agent: Agent, key: string, isReal: boolean | undefined): void {
  if (isReal !== undefined && stateOf(agent).isReal.get(key) !== isReal)
    changeState(agent, { isReal: new Map(stateOf(agent).isReal).set(key, isReal) });
}

/** A robot registers its enums for every tree, so a name in capitals is looked for at the top level too. */
export const ENUM_NAME = /^[A-Z][A-Z\d_]+$/;

const NUMBER_KINDS: Readonly<Record<string, 'integer' | 'real'>> = {
  int: 'integer',
  unsigned: 'integer',
  float: 'real',
  double: 'real',
};

/** One scope of an agent's blackboard. */
export class Entries implements Environment {
  readonly #agent: Agent;
  readonly #scope: Scope;
  readonly #portTypes: ReadonlyMap<string, string | undefined>;

  /** `portTypes` has the agent's keys that ports create at load. */
  constructor(agent: Agent, scope: Scope, portTypes: ReadonlyMap<string, string | undefined>) {
    this.#portTypes = portTypes;
    this.#agent = agent;
    this.#scope = scope;
  }

  /** The entry as the agent holds it; undefined if it is missing or empty. */
  get(name: string): unknown {
    return this.#agent.blackboard.get(resolve(this.#scope, name)) ?? undefined;
  }

  set(name: string, value: unknown): void {
    this.#agent.blackboard.set(resolve(this.#scope, name), value);
  }

  /** Removes an entry of this scope's own. One that is remapped stays. */
  unset(name: string): void {
    const key = this.#scope.prefix + name;
    if (resolve(this.#scope, name) !== key) return;
    this.#agent.blackboard.delete(key);
    if (this.#isMadeByPort(key)) changeState(this.#agent, { unset: [...stateOf(this.#agent).unset, key] });
  }

  /** The number of the registered enum with that name, if there is one. */
  enumValue(name: string): number | undefined {
    const value = ENUM_NAME.test(name) ? this.get(`@${name}`) : undefined;
    return typeof value === 'number' ? value : undefined;
  }

  read(name: string): Value | undefined {
    const value = this.get(name);
    if (value === undefined)
      return this.#scope.outer && ENUM_NAME.test(name) ? this.read(`@${name}`) : undefined;
    if (typeof value === 'string') return value;
    if (typeof value === 'boolean') return integer(value);
    if (typeof value !== 'number')
      throw new ScriptError(`${name} holds ${describeType(value)}, which a script cannot use.`);
    return !Number.isInteger(value) || this.#isReal(name) ? real(value) : integer(value);
  }

  /** A number from outside the tree has no known C++ type, so it takes fractions. */
  typeOf(name: string): ReturnType<Environment['typeOf']> {
    const value = this.get(name);
    if (typeof value === 'string') return 'text';
    if (typeof value !== 'number') return undefined;
    return Number.isInteger(value) && this.#isReal(name) === false ? 'integer' : 'real';
  }

  /** Throws if the port that created the entry cannot read the text. */
  requireFit(name: string, text: string, version: Version): void {
    const key = resolve(this.#scope, name);
    const type = this.#isMadeByPort(key) ? this.#portTypes.get(key) : undefined;
    if (parseAs(type, text, version) === undefined) throw new ScriptError(describeMisfit(name, type, text));
  }

  portTypeOf(name: string): ReturnType<Environment['portTypeOf']> {
    const key = resolve(this.#scope, name);
    return this.#isMadeByPort(key) ? (NUMBER_KINDS[this.#portTypes.get(key) ?? ''] ?? 'any') : undefined;
  }

  write(name: string, value: Value): void {
    if (typeof value === 'string') return this.set(name, value);
    const old = this.get(name);
    if (old === undefined) noteType(this.#agent, resolve(this.#scope, name), value.isReal);
    const staysBoolean = typeof old === 'boolean' && (value.number === 0 || value.number === 1);
    this.set(name, staysBoolean ? value.number === 1 : value.number);
  }

  #isMadeByPort(key: string): boolean {
    return this.#portTypes.has(key) && !stateOf(this.#agent).unset.includes(key);
  }

  #isReal(name: string): boolean | undefined {
    return stateOf(this.#agent).isReal.get(resolve(this.#scope, name));
  }
}

/** After an edit, gives each scope's entries its new name, and drops those of calls that are gone. */
function moveEntries(agent: Agent, before: readonly LoadedScope[], after: readonly LoadedScope[]): void {
  const prefixes = new Map(after.map(({ call, prefix }) => [call, prefix]));
  const renamed = new Map(before.map(({ prefix, call }) => [prefix, prefixes.get(call)]));
  const { isReal } = stateOf(agent);
  const moving = agent.blackboard.entries().flatMap(([key, value]) => {
    const prefix = key.slice(0, key.lastIndexOf(SCOPE_SEPARATOR) + SCOPE_SEPARATOR.length);
    if (!renamed.has(prefix) || renamed.get(prefix) === prefix) return [];
    return [{ key, value, to: renamed.get(prefix)?.concat(key.slice(prefix.length)) }];
  });
  agent.node = OUTSIDE;
  for (const { key } of moving) agent.blackboard.delete(key);
  for (const { key, value, to } of moving) {
    if (to === undefined) continue;
    noteType(agent, to, isReal.get(key));
    agent.blackboard.set(to, value);
  }
}

/** Stores the literals of subtree calls: at load, and later only those whose literal was edited. */
export function loadScopes(agent: Agent, scopes: readonly Scope[], version: Version): void {
  const loaded = scopes.map(({ call, prefix, literals }) => ({ call: call!.key, prefix, literals }));
  const before = stateOf(agent).scopes ?? [];
  moveEntries(agent, before, loaded);
  const earlier = new Map(before.map((scope) => [scope.call, scope]));
  for (const scope of scopes) {
    const { call, prefix, literals } = scope;
    const old = earlier.get(call!.key);
    agent.node = call!.index;
    for (const [name, text] of literals) {
      const key = resolve(scope, name);
      if (old ? old.literals.get(name) === text : key === prefix + name && agent.blackboard.has(key))
        continue;
      const type = literalType(text, version);
      const isNumber = type === 'int' || type === 'double';
      if (isNumber) noteType(agent, key, type === 'double');
      agent.blackboard.set(key, isNumber ? parseAs('double', text, version) : text);
    }
  }
  changeState(agent, { scopes: loaded, isLoaded: true });
}

/** Notes what the keys hold, unless an earlier load has. */
export function noteAtLoad(agent: Agent, keys: readonly string[]): void {
  const now = keys.map((key) => [key, agent.blackboard.get(key) ?? null] as const);
  changeState(agent, { atLoad: new Map([...now, ...stateOf(agent).atLoad]) });
}
