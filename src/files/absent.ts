// When a tree is removed from its script, its notes, loose branches and layout are kept in the project's `absent`, in
// case it returns.
import { pruneLayout, withLayout } from '../model/edits/layout.ts';
import { patched } from '../model/edits/update.ts';
import { idsOf } from '../model/lookup.ts';
import type { Problem } from '../model/problem.ts';
import type { Id, Project, Tree, TreeNode } from '../model/project.ts';
import { withNodesFollowed } from '../model/scenario.ts';

/** The ids that the project's notes, stubs and scenarios name and, with `layout`, its positions and folds. */
export function namedIds(project: Project, layout: boolean): Set<Id> {
  const { nodes, notes } = project.layout;
  const ids = new Set([...notes.map(({ tree }) => tree), ...(layout ? nodes.map(({ id }) => id) : [])]);
  withNodesFollowed(project, (id) => (ids.add(id), id));
  return ids;
}

/** Whether the tree has loose branches, or any of its ids is `named`. */
export function hasAttachments(tree: Tree, named: ReadonlySet<Id>): boolean {
  return tree.loose.length > 0 || [...idsOf([tree])].some((id) => named.has(id));
}

/**
 * The project with these trees as its absent ones. One whose id or name is in use hands its notes and
 * loose branches to that tree, and one with nothing attached is forgotten.
 */
export function withAbsent(project: Project, candidates: readonly Tree[]): Project {
  const trees = [...project.trees];
  const positions = new Map<string, number>();
  const keysOf = ({ id, name }: Tree): string[] => [`id ${id}`, `name ${name}`];
  const register = (tree: Tree, position: number): void =>
    keysOf(tree).forEach((key) => positions.has(key) || positions.set(key, position));
  trees.forEach(register);
  const heirs = new Map<Id, Id>();
  for (const tree of candidates) {
    const position = keysOf(tree).flatMap((key) => positions.get(key) ?? [])[0] ?? trees.length;
    const heir = trees[position];
    if (!heir) register(tree, trees.push(tree) - 1);
    else if (tree.loose.length > 0) trees[position] = { ...heir, loose: [...heir.loose, ...tree.loose] };
    if (heir && heir.id !== tree.id) heirs.set(tree.id, heir.id);
  }
  const notes = project.layout.notes.map((note) => ({ ...note, tree: heirs.get(note.tree) ?? note.tree }));
  const next = heirs.size > 0 ? withLayout(project, { notes }) : project;
  const present = trees.splice(0, project.trees.length);
  const [inUse, named] = [idsOf(trees.length > 0 ? present : []), namedIds(next, true)];
  // A branch that has returned in another tree has taken its ids along.
  const unused = (node: TreeNode): TreeNode[] =>
    inUse.has(node.id) ? [] : [{ ...node, children: node.children.flatMap(unused) }];
  const absent = trees
    .map((tree) => ({ ...tree, root: (tree.root && unused(tree.root)[0]) ?? null }))
    .filter((tree) => hasAttachments(tree, named));
  return pruneLayout(
    patched<Project>(next, { trees: present, absent: absent.length > 0 ? absent : undefined }),
  );
}

/** Notes and loose branches that the canvas cannot show, with a way to bring them into view. */
export function absentProblems({ trees: [first], absent = [], layout }: Project): Problem[] {
  return absent
    .filter(({ id, loose }) => loose.length > 0 || layout.notes.some(({ tree }) => tree === id))
    .map(({ id, name }) => ({
      severity: 'warning',
      code: 'absent-tree',
      message: `No open script defines tree "${name}". Its notes and loose branches are kept for when it returns.`,
      fix: first && {
        label: `Move them to "${first.name}"`,
        apply: (project) =>
          withAbsent(
            project,
            (project.absent ?? []).map((tree) => (tree.id === id ? { ...tree, name: first.name } : tree)),
          ),
      },
    }));
}
