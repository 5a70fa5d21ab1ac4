import type { IdSource } from './dialect.ts';
import type { Id, Layout } from './project.ts';

/** An id for something that the user has just made. */
export function freshId(): Id {
  const [high = 0, low = 0] = crypto.getRandomValues(new Uint32Array(2));
  return (high * 2 ** 16 + (low >>> 16)).toString(36) as Id;
}

/** Ids made from tree name and position, so that the same file always gives the same ids. Adds them to `taken`. */
export function derivedIds(taken = new Set<string>()): IdSource {
  const copies = new Map<string, number>();
  return (treeName, position) => {
    const plain = `${treeName}.${position}`;
    let id = plain;
    while (taken.has(id)) {
      const copy = (copies.get(plain) ?? 1) + 1;
      copies.set(plain, copy);
      id = `${plain}~${copy}`;
    }
    taken.add(id);
    return id as Id;
  };
}

/** Whether an id, or any in an instance key, has the form that `derivedIds` gives. */
export function isPositional(id: string): boolean {
  return /\.\d+(~\d+)?(\/|$)/.test(id);
}

/** The wanted name, or the first numbered form of it that is free. */
export function unusedName(wanted: string, taken: readonly string[]): string {
  const used = new Set(taken.map((name) => name.toLowerCase()));
  let name = wanted;
  for (let number = 2; used.has(name.toLowerCase()); number++) name = `${wanted}${number}`;
  return name;
}

/** The layout with every id that it holds replaced. */
export function withLayoutIds(layout: Layout, rename: (id: Id) => Id): Layout {
  return {
    ...layout,
    nodes: layout.nodes.map((entry) => ({ ...entry, id: rename(entry.id) })),
    notes: layout.notes.map((note) => ({ ...note, id: rename(note.id), tree: rename(note.tree) })),
  };
}
