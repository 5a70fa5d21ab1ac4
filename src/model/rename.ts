import { type KeySet, pathOf } from './field-path.ts';
import { isSameData } from './header.ts';
import { isTreeKey } from './key-types.ts';
import { Refusal } from './problem.ts';
import type { Project, Tree } from './project.ts';

/** A new name for a blackboard key, or for a character or waypoint (a thing), which values name as text. */
export interface Rename {
  readonly kind: 'key' | 'thing';
  readonly from: string;
  readonly to: string;
  /** The trees that have a parameter or a local of either name, which is another key. `withHiding` sets it. */
  readonly hiddenIn?: readonly Tree[];
}

export function withHiding({ trees }: Project, rename: Rename): Rename {
  const hiddenIn = trees.filter((tree) => isTreeKey(tree, rename.from) || isTreeKey(tree, rename.to));
  return rename.kind === 'key' && hiddenIn.length > 0 ? { ...rename, hiddenIn } : rename;
}

/** The renames that take these back. */
export function inverseOf(renames: readonly Rename[]): Rename[] {
  return renames.map((rename) => ({ ...rename, from: rename.to, to: rename.from })).toReversed();
}

/** A name of that kind, after the rename. */
export function renamed(kind: Rename['kind'], name: string, rename: Rename): string {
  return rename.kind === kind && name === rename.from ? rename.to : name;
}

/** The name in a Set or a `$key` argument, after the rename. `known` are the keys that have a dot in their names. */
export function renamedPath(name: string, rename: Rename, known?: KeySet): string {
  const [key, ...fields] = pathOf(name, { has: (other) => other === rename.from || !!known?.has(other) });
  return [renamed('key', key, rename), ...fields].join('.');
}

/** Plain data, with each text in it that names the thing following. */
export function renamedValue<Value>(value: Value, rename: Rename): Value {
  if (typeof value === 'string') return renamed('thing', value, rename) as Value;
  if (rename.kind !== 'thing' || typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map((item: unknown) => renamedValue(item, rename)) as Value;
  return Object.fromEntries(
    Object.entries(value).map(([field, item]) => [field, renamedValue(item, rename)]),
  ) as Value;
}

/** The text as a literal with backslash escapes, in the quotes that `old` has. */
export function requoted(text: string, [quote = '"']: string): string {
  const special = quote === '`' ? /[\\`$]/g : new RegExp(`[\\\\${quote}]`, 'g');
  return quote + text.replaceAll(special, '\\$&') + quote;
}

export function unwritableName({ to }: Rename, source: string): Refusal {
  return new Refusal(
    `"${to}" cannot be written in ${source}. Use letters, digits and _, starting with a letter.`,
  );
}

/** The item after each rename that it can follow. An expression or code that cannot keeps the name that it has. */
export function following<Item>(
  item: Item,
  renames: readonly Rename[],
  follow: (item: Item, rename: Rename) => Item,
): Item {
  const result = renames.reduce((latest, rename) => {
    try {
      return follow(latest, rename);
    } catch (error) {
      if (error instanceof Refusal) return latest;
      throw error;
    }
  }, item);
  return isSameData(result, item) ? item : result;
}
