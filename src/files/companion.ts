// A companion is a JSON file with what scripts cannot hold: all of a project but their trees.
import { isRecord } from '../model/json/header.ts';
import type { Parked, ScriptExtras } from '../model/json/script-extras.ts';
import { nodesOf } from '../model/lookup.ts';
import type { Id, Layout, Project, Tree } from '../model/project.ts';
import { withoutFolder } from '../model/text-file.ts';
import type { Source } from './document.ts';

/** What a file holds for scripts that are not open or cannot be read. Saving leaves it in that file. */
export interface Unplaced extends Pick<Layout, 'nodes' | 'notes'> {
  readonly parked: readonly Parked[];
}

/** A damaged companion counts as one, so that it is reported and not passed over. */
export function isCompanion(text: string): boolean {
  try {
    const json: unknown = JSON.parse(text);
    return isRecord(json) && 'scripts' in json && !(Array.isArray(json.trees) && json.trees.length > 0);
  } catch {
    return /"scripts"\s*:/.test(text);
  }
}

export function idsOf(trees: readonly Tree[]): Set<Id> {
  return new Set(trees.flatMap((tree) => [tree.id, ...nodesOf(tree).keys()]));
}

/**
 * Gives the scripts' trees their loose branches. Branches and notes whose tree has gone from its script
 * move to the first tree, unless a script is missing: then they are `unplaced`, by file.
 */
export function placeExtras(
  project: Project,
  files: readonly (ScriptExtras & { readonly project: Project })[],
  sources: readonly Source[],
): { project: Project; unplaced: (Unplaced | undefined)[] } {
  if (files.every(({ scripts, parked }) => scripts.length + parked.length === 0))
    return { project, unplaced: [] };
  const readable = sources.filter(({ draft }) => draft === undefined).map(({ name }) => withoutFolder(name));
  const trees = [...project.trees];
  const positions = new Map(trees.map(({ name }, position) => [name, position] as const).toReversed());
  const ids = idsOf(trees);
  const unplaced = files.map(({ scripts, parked, project: { layout } }): Unplaced | undefined => {
    const isWhole = trees.length > 0 && scripts.every((name) => readable.includes(name));
    for (const { name, loose } of parked) {
      const position = positions.get(name) ?? (isWhole ? 0 : -1);
      const tree = trees[position];
      if (tree) trees[position] = { ...tree, loose: [...tree.loose, ...loose] };
    }
    if (isWhole) return undefined;
    const placed = idsOf(trees);
    return {
      parked: parked.filter(({ name }) => !positions.has(name)),
      nodes: layout.nodes.filter(({ id }) => !placed.has(id)),
      notes: layout.notes.filter(({ tree }) => !ids.has(tree)),
    };
  });
  const withheld = new Set(unplaced.flatMap((extras) => extras?.notes ?? []));
  const placed = idsOf(trees);
  const layout = {
    ...project.layout,
    nodes: project.layout.nodes.filter(({ id }) => placed.has(id)),
    notes: project.layout.notes
      .filter((note) => !withheld.has(note))
      .map((note) => (ids.has(note.tree) ? note : { ...note, tree: trees[0]!.id })),
  };
  return { project: { ...project, trees, layout }, unplaced };
}
