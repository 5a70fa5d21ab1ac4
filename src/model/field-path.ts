// The name in a Set or a `$key` argument may be a path of fields, such as `squad.alert`.

/** A longer path could not lie within a value's limit of nesting, so it is only a key's name. */
const PATH = /^((?:[^.]+\.){0,31}[^.]+)\.([^.]+)$/;

export interface KeySet {
  has(key: string): boolean;
}

/** The key that the name leads to, and the fields below it. Of the keys that exist, the longest wins. */
export function pathOf(name: string, keys?: KeySet): [key: string, ...fields: string[]] {
  const parts = keys?.has(name) ? null : PATH.exec(name);
  return parts ? [...pathOf(parts[1]!, keys), parts[2]!] : [name];
}

/** The name up to its first dot, which is all that a parameter or a local can be. */
export function headOf(name: string): string {
  return name.split('.', 1)[0]!;
}
