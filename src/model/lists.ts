/** The items under their keys, both in the order given. It stands in for `Map.groupBy`, which Node 20 lacks. */
export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key)!.push(item);
  }
  return groups;
}

/** Whether two lists match item by item. Items match if they are identical or, failing that, if `same` says so. */
export function isSameList<Item>(
  first: readonly Item[],
  second: readonly Item[],
  same?: (one: Item, other: Item) => boolean,
): boolean {
  return (
    first.length === second.length &&
    first.every((item, at) => item === second[at] || same?.(item, second[at]!))
  );
}

/** For a field that is left out when it would be empty. */
export function unlessEmpty<Item>(items: readonly Item[] | undefined): readonly Item[] | undefined {
  return items?.length ? items : undefined;
}
