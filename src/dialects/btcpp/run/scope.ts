import { SCOPE_SEPARATOR } from '../../../engine/blackboard.ts';
import type { Instance, Outline } from '../../../engine/outline.ts';
import { type PortValue, portValue } from '../../../model/ports.ts';
import type { Project, TreeNode } from '../../../model/project.ts';
import { keyIn, parseBoolean } from '../literals.ts';
import { declarationOf, isPortName } from '../ports.ts';
import { versionOf } from '../version.ts';

/** One tree's blackboard: a way to turn its keys into those of the agent's. */
export interface Scope {
  /** Begins each of its own keys. The top level's is empty. */
  readonly prefix: string;
  /** The call that opens it. */
  readonly call?: Instance;
  readonly outer?: Scope;
  /** By inner key, the outer one. */
  readonly aliases: ReadonlyMap<string, string>;
  /** The private entries that it begins with. */
  readonly literals: ReadonlyMap<string, string>;
  readonly autoremaps: boolean;
}

const TOP: Scope = { prefix: '', aliases: new Map(), literals: new Map(), autoremaps: false };

/** Where the scope's key lives in the agent's blackboard. */
export function resolve(scope: Scope, key: string): string {
  if (key.startsWith('@')) return key.slice(1);
  const isShared = scope.autoremaps && !key.startsWith('_') && !scope.literals.has(key);
  const alias = scope.aliases.get(key) ?? (isShared ? key : undefined);
  return alias === undefined ? scope.prefix + key : resolve(scope.outer!, alias);
}

export function autoremaps({ type, ports }: TreeNode): boolean {
  return !!parseBoolean(portValue(ports, type === 'SubTreePlus' ? '__autoremap' : '_autoremap'));
}

function connectionsOf(project: Project, call: TreeNode): PortValue[] {
  const declared = autoremaps(call) ? [] : (declarationOf(project, call)?.ports ?? []);
  const defaults = declared.flatMap(({ name, default: value }) =>
    value && portValue(call.ports, name) === undefined ? [{ name, value }] : [],
  );
  return [...(call.ports ?? []).filter(({ name }) => isPortName(name)), ...defaults];
}

function open(project: Project, call: Instance, outer: Scope, prefix: string): Scope {
  const { node } = call;
  const namesKeys = versionOf(project) === 3 && node.type === 'SubTree';
  if (namesKeys && parseBoolean(portValue(node.ports, '__shared_blackboard'))) return outer;
  const [aliases, literals] = [new Map<string, string>(), new Map<string, string>()];
  for (const { name, value } of connectionsOf(project, node)) {
    const key = keyIn(name, value) ?? (namesKeys ? value : undefined);
    if (key === undefined) literals.set(name, value);
    else aliases.set(name, key);
  }
  return { prefix, call, outer, aliases, literals, autoremaps: !namesKeys && autoremaps(node) };
}

/** By node index, the scope that its ports and scripts see. A scope is named after its call, numbered if need be. */
export function scopesOf(project: Project, outline: Outline): Scope[] {
  const uses = new Map<string, number>();
  const unique = (name: string): string => {
    const use = (uses.get(name) ?? 0) + 1;
    uses.set(name, use);
    return use === 1 ? name : unique(`${name} ${use}`);
  };
  const scopes: Scope[] = [];
  for (const { parent } of outline) {
    const outer = parent ? scopes[parent.index]! : TOP;
    if (parent?.type.role !== 'reference') scopes.push(outer);
    else {
      const name = unique(outer.prefix + (parent.node.label || parent.node.name!));
      scopes.push(open(project, parent, outer, name + SCOPE_SEPARATOR));
    }
  }
  return scopes;
}
