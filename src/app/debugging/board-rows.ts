// The rows of the Blackboard tab: the agent's keys, then those of each use of a tree.
import type { Frame } from '../../debugger/frame.ts';
import { Status } from '../../engine/status.ts';
import { SCOPE_SEPARATOR } from '../../engine/tree-scope.ts';
import { groupBy } from '../../model/lists.ts';
import type { Json } from '../../model/project.ts';

export interface ListedKey {
  readonly kind: 'key';
  readonly key: string;
  /** Without its scope. */
  readonly shortName: string;
  /** A parameter's or local's starting value, which its tree or reference gives. */
  readonly fixedStart?: Json;
  /** Its tree is not running. */
  readonly isIdle?: boolean;
}

export type BoardRow =
  | ListedKey
  | { readonly kind: 'scope'; readonly key: string; readonly name: string; readonly isIdle?: boolean }
  /** A parameter that is the caller's key, `target`. */
  | {
      readonly kind: 'alias';
      readonly key: string;
      readonly shortName: string;
      readonly target: string;
      readonly value: unknown;
      readonly isIdle: boolean;
    };

/** Empty for the top blackboard. */
function scopeOf(key: string): string {
  return key.slice(0, Math.max(0, key.lastIndexOf(SCOPE_SEPARATOR)));
}

/** For each use of a tree that has parameters or locals. A use that ran in the cursor's tick is not idle. */
export function treeRows(frame: Frame, agent: number, tick: number): BoardRow[] {
  const { outline, offset } = frame.setup.agents[agent]!;
  return outline.flatMap(({ scope, node, tree, index }): BoardRow[] => {
    if (!scope || node !== tree.root) return [];
    const ranNow = tick > 0 && frame.touchedAt[offset + index] === tick && !frame.halted[offset + index];
    const isIdle = !ranNow && frame.statuses[offset + index] !== Status.Running;
    const keys = frame.keysOf(agent, scope);
    const rows = [...scope.names].map(([shortName, key]): BoardRow => {
      const own = scope.own.find(({ name }) => name === shortName);
      if (own) return { kind: 'key', key, shortName, fixedStart: own.value, isIdle };
      return {
        kind: 'alias',
        key: `${index} ${shortName}`,
        shortName,
        target: key,
        value: keys.get(shortName),
        isIdle,
      };
    });
    const name = scope.own[0] ? scopeOf(scope.own[0].key) : tree.name;
    return [{ kind: 'scope', key: `${index} ${name}`, name, isIdle }, ...rows];
  });
}

/** The keys under their scopes, less those that `ofTrees` has, and then `ofTrees`. */
export function boardRows(keys: Iterable<string>, ofTrees: readonly BoardRow[]): BoardRow[] {
  const taken = new Set(ofTrees.flatMap(({ kind, key }) => (kind === 'key' ? key : [])));
  const free = [...keys].filter((key) => !taken.has(key));
  const rows = [...new Map([['', []], ...groupBy(free, scopeOf)])].flatMap(([scope, own]): BoardRow[] => [
    ...(scope ? [{ kind: 'scope', key: scope, name: scope } as const] : []),
    ...own.map((key): BoardRow => ({
      kind: 'key',
      key,
      shortName: scope ? key.slice(scope.length + SCOPE_SEPARATOR.length) : key,
    })),
  ]);
  return [...rows, ...ofTrees];
}
