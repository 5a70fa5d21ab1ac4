import type { Instance, Outline } from './outline.ts';
import { SCOPE_SEPARATOR, uniqueNames } from './tree-scope.ts';

/** How a call of a subtree joins the subtree's keys to its caller's. */
export interface Remapping {
  /** By inner key, the outer one. */
  readonly aliases: ReadonlyMap<string, string>;
  /** The entries that the subtree begins with. They are private unless they have an alias. */
  readonly literals: ReadonlyMap<string, string>;
  /** Other keys are the caller's too, unless they begin with an underscore. */
  readonly autoremaps: boolean;
  /** A leading `_` or `@` means nothing special. */
  readonly hasPlainKeys: boolean;
}

/** One tree's blackboard: a way to turn its keys into those of the agent's. */
export interface Scope extends Remapping {
  /** Begins each of its own keys. The top level's is empty. */
  readonly prefix: string;
  /** The call that opens it. */
  readonly call?: Instance;
  readonly outer?: Scope;
}

export function topScope(hasPlainKeys: boolean): Scope {
  return { prefix: '', aliases: new Map(), literals: new Map(), autoremaps: false, hasPlainKeys };
}

/** Where the scope's key lives in the agent's blackboard. */
export function resolve(scope: Scope, key: string): string {
  if (key.startsWith('@') && !scope.hasPlainKeys) return key.slice(1);
  const isShared =
    scope.autoremaps && (scope.hasPlainKeys || !key.startsWith('_')) && !scope.literals.has(key);
  const alias = scope.aliases.get(key) ?? (isShared ? key : undefined);
  return alias === undefined ? scope.prefix + key : resolve(scope.outer!, alias);
}

/**
 * By node index, the scope that the node sees. A scope is named after its call, numbered if need be.
 * A call that has no remapping shares its caller's scope.
 */
export function scopesOf(
  outline: Outline,
  remappingOf: (call: Instance) => Remapping | undefined,
  top: Scope,
): Scope[] {
  const unique = uniqueNames();
  const scopes: Scope[] = [];
  for (const { parent } of outline) {
    const outer = parent ? scopes[parent.index]! : top;
    if (parent?.type.role !== 'reference') scopes.push(outer);
    else {
      const name = unique(outer.prefix + (parent.node.label || parent.node.name!));
      const remapping = remappingOf(parent);
      scopes.push(remapping ? { ...remapping, prefix: name + SCOPE_SEPARATOR, call: parent, outer } : outer);
    }
  }
  return scopes;
}
