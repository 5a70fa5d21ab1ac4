// A script's ids count its nodes, so an edit made elsewhere shifts them. A file that names any of them
// therefore remembers the scripts' trees as they stood, and its ids follow their nodes when it is opened.
import type { JsonFile } from '../model/json/read.ts';
import { idsOf, knownTrees } from '../model/lookup.ts';
import type { Id, Project, Tree } from '../model/project.ts';
import { goneId } from '../model/scenario.ts';
import { hasAttachments, namedIds } from './absent.ts';
import { idsByPlace, idsInReadingOrder, matchIds } from './match-ids.ts';
import { withIds } from './stored-ids.ts';

/** The project with the ids that the nodes of `olds` have in `nexts`. Those that have gone get ids that are not `taken`. */
export function followNodes(
  project: Project,
  olds: readonly Tree[],
  nexts: readonly Tree[],
  taken: Set<string>,
): Project {
  const matches = idsByPlace(matchIds(olds, nexts), nexts);
  const idFor = (id: Id): Id => {
    if (matches.has(id)) return matches.get(id)!;
    if (taken.has(id)) return idFor(goneId(id));
    taken.add(id);
    return id;
  };
  const renamed = new Map(idsInReadingOrder(olds).map((id) => [id, idFor(id)]));
  // Any other id that the file names stays as it is.
  for (const id of namedIds(project, false)) if (!renamed.has(id)) renamed.set(id, id);
  return withIds(project, renamed);
}

/**
 * The file's project, its remembered trees with the ids that they have among the scripts' trees or those that
 * `earlier` files remember. Only if the file `isWhole`, with all its scripts read, can a tree have been renamed.
 */
export function followScripts(
  { project, scripts }: JsonFile,
  scriptTrees: readonly Tree[],
  earlier: readonly Tree[],
  isWhole: boolean,
  taken: Set<string>,
): Project {
  const { absent = [], layout } = project;
  const namesIn = (trees: readonly Tree[]): Set<string> => new Set(trees.map(({ name }) => name));
  const [remembered, present] = [namesIn(absent), namesIn(scriptTrees)];
  const nexts = [
    ...scriptTrees.filter(({ name }) => isWhole || remembered.has(name)),
    ...earlier.filter(({ name }) => remembered.has(name) && !present.has(name)),
  ];
  // A companion need not remember the tree of a note, whose id then gives the name.
  const known = idsOf([...knownTrees(project), ...scriptTrees]);
  const implied = [...new Set(layout.notes.map(({ tree }) => tree))]
    .filter((id) => scripts.length > 0 && !known.has(id))
    .map((id): Tree => ({ id, name: id.replace(/\.0$/, ''), root: null, loose: [] }));
  if (absent.length + implied.length === 0) return project;
  const followed = followNodes(project, absent, nexts, taken);
  // Positions alone are no reason to keep a tree that has gone from its script.
  const [named, inUse] = [namedIds(followed, !isWhole), idsOf(nexts)];
  const kept = (followed.absent ?? []).filter((tree) => inUse.has(tree.id) || hasAttachments(tree, named));
  return { ...followed, absent: [...kept, ...implied] };
}
