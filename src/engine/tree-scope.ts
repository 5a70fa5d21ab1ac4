// A tree's parameters and locals are kept in the agent's blackboard, under names of their own for each reference.
import { type Argument, keyOf, valueOf } from '../model/argument.ts';
import { headOf } from '../model/field-path.ts';
import type { Json, Tree } from '../model/project.ts';

/** Between a scope's name and each of its keys. */
export const SCOPE_SEPARATOR = ' › ';

/** One use of a tree that has parameters or locals. */
export interface TreeScope {
  /** By the name that the tree uses, the agent's key. That of a `$key` argument may be a path of fields. */
  readonly names: ReadonlyMap<string, string>;
  /** Those that are not a caller's key. */
  readonly own: readonly { readonly name: string; readonly key: string; readonly value: Json }[];
}

/** The name that the tree has for a key of the agent's blackboard, if that is one of its parameters or locals. */
export function nameInTree({ name }: Tree, key: string): string | undefined {
  const [use, at] = [name.replaceAll('.', '_'), key.lastIndexOf(SCOPE_SEPARATOR)];
  const scope = key.slice(0, at);
  const isOfTree = at >= 0 && (scope === use || scope.replace(/ \d+$/, '') === use);
  return isOfTree ? key.slice(at + SCOPE_SEPARATOR.length) : undefined;
}

/** Gives each name once as it is, and then with a number. */
export function uniqueNames(): (name: string) => string {
  const uses = new Map<string, number>();
  return function unique(name: string): string {
    const use = (uses.get(name) ?? 0) + 1;
    uses.set(name, use);
    return use === 1 ? name : unique(`${name} ${use}`);
  };
}

/** What a key's name, or a path of fields, means to the agent's blackboard. */
export function storedName(scope: TreeScope | undefined, name: string): string {
  const head = headOf(name);
  const stored = scope?.names.get(head);
  return stored === undefined ? name : stored + name.slice(head.length);
}

/** `outer` is the caller's scope. A parameter that gets no value holds null. */
export function openScope(
  { name: treeName, parameters = [], locals = [] }: Tree,
  args: readonly Argument[],
  outer: TreeScope | undefined,
  unique: (name: string) => string,
): TreeScope | undefined {
  if (parameters.length + locals.length === 0) return undefined;
  // A dot would make a path of the key.
  const prefix = unique(treeName.replaceAll('.', '_')) + SCOPE_SEPARATOR;
  const names = new Map<string, string>();
  const own: TreeScope['own'][number][] = [];
  const add = (name: string, value: Json): void => {
    names.set(name, prefix + name);
    own.push({ name, key: prefix + name, value });
  };
  parameters.forEach(({ name, default: usual }, position) => {
    const argument = args[position] ?? usual;
    const key = keyOf(argument);
    if (key === undefined) add(name, argument === undefined ? null : valueOf(argument));
    else names.set(name, storedName(outer, key));
  });
  for (const { key, value } of locals) add(key, value);
  return { names, own };
}

/** A game may change a list or an object in place, so each start gets its own. */
export function freshCopy(value: Json): Json {
  return typeof value === 'object' && value !== null ? (JSON.parse(JSON.stringify(value)) as Json) : value;
}
