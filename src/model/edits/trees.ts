import { isSameData } from '../header.ts';
import { freshId, unusedName } from '../ids.ts';
import { keyUses } from '../keys.ts';
import { allNodes, entryTree, layoutById, nodesOf, treeById, treeNamed } from '../lookup.ts';
import { type NodeSet, roleOf, typeWithRole } from '../node-type.ts';
import { Refusal } from '../problem.ts';
import type { Id, Project, TaskParameter, Tree, TreeNode } from '../project.ts';
import { rolesOf } from '../world.ts';
import { pruneLayout, setNodeLayout, withLayout } from './layout.ts';
import { requireFreeTreeName } from './naming.ts';
import { pruneOwnStubs, withCopiedStubs } from './own-stubs.ts';
import { requireNodeBudget } from './placement.ts';
import { copyBranch, replaceNode, siblingBranches, wrapBranches } from './reshape.ts';
import { createNode, createReference } from './structure.ts';
import { ownKeysUsed, requireSameKeys } from './tree-keys.ts';
import { mustLocate, patched } from './update.ts';

/** A name like the wanted one that the engine takes, and that no tree and none of `taken` has. */
export function freeTreeName(
  project: Project,
  dialect: NodeSet,
  wanted: string,
  taken: readonly string[] = [],
): string {
  const used = [...project.trees.map(({ name }) => name), ...taken];
  const loadable = (name: string): string => dialect.loadableTreeName?.(project, name) ?? name;
  const name = unusedName(loadable(wanted), used);
  // A number can make it the name of a node, as in Switch2.
  return loadable(name) === name ? name : freeTreeName(project, dialect, name, taken);
}

export function addTree(project: Project, dialect: NodeSet, tree: Tree): Project {
  requireFreeTreeName(project, dialect, tree.name);
  requireNodeBudget(project, [...(tree.root ? [tree.root] : []), ...tree.loose]);
  // An only tree would stop being the entry. A guess among several is not written into the file.
  const only = project.trees.length === 1 ? project.trees[0] : undefined;
  const entry = project.entry ?? (dialect.openEnded && only?.name);
  return patched<Project>(project, { entry, trees: [...project.trees, tree] });
}

export function copyTree(tree: Tree): Tree {
  return {
    ...tree,
    id: freshId(),
    root: tree.root && copyBranch(tree.root),
    loose: tree.loose.map(copyBranch),
  };
}

export function branchesOf({ root, loose }: Tree): TreeNode[] {
  return [...(root ? [root] : []), ...loose];
}

/** Adds a copy of the tree, with its layout and notes, under the id `copyId`. */
export function duplicateTree(project: Project, dialect: NodeSet, tree: Tree, copyId: Id): Project {
  const copy = { ...copyTree(tree), id: copyId, name: freeTreeName(project, dialect, `${tree.name}Copy`) };
  const copiedIds = [...nodesOf(copy).keys()];
  const { nodes, notes } = project.layout;
  const copiedNodes = [...nodesOf(tree).keys()].flatMap((id, position) => {
    const entry = layoutById(project.layout).get(id);
    return entry ? [{ ...entry, id: copiedIds[position]! }] : [];
  });
  const copiedNotes = notes
    .filter((note) => note.tree === tree.id)
    .map((note) => ({ ...note, id: freshId(), tree: copyId }));
  const added = withCopiedStubs(addTree(project, dialect, copy), branchesOf(tree), branchesOf(copy));
  return withLayout(added, {
    nodes: [...nodes, ...copiedNodes],
    notes: [...notes, ...copiedNotes],
  });
}

/** References to it stay, as problems to be mended. */
export function removeTree(project: Project, id: Id): Project {
  const tree = treeById(project, id);
  if (project.trees.length === 1) throw new Refusal('A project needs at least one tree.');
  const entry = project.entry === tree?.name ? undefined : project.entry;
  const trees = project.trees.filter((other) => other !== tree);
  return pruneOwnStubs(pruneLayout(patched<Project>(project, { entry, trees })));
}

export function referencesTo(project: Project, dialect: NodeSet, name: string): ReturnType<typeof allNodes> {
  return allNodes(project).filter(({ node }) => node.name === name && roleOf(node, dialect) === 'reference');
}

/**
 * Moves sibling branches into a new tree, and leaves a reference with the id `referenceId` in their place.
 * Several branches go under a node of their parent's type, so that they run as before.
 * The parameters and locals that they use are passed on as keys.
 */
export function extractTree(
  project: Project,
  dialect: NodeSet,
  ids: readonly Id[],
  referenceId: Id,
): Project {
  const [first, ...others] = siblingBranches(project, ids);
  let top = first.node;
  let gathered = project;
  if (first.parent && others.length > 0) {
    const type = dialect.nodeTypes.get(first.parent.node.type);
    if (
      !type ||
      type.custom ||
      first.parent.node.ports ||
      type.children.max < Infinity ||
      type.rest?.perChild
    ) {
      throw new Refusal(
        'These would not run the same way in a tree of their own. Extract their parent instead.',
      );
    }
    if (others.at(-1)!.position - first.position > others.length)
      throw new Refusal('Select siblings that are next to each other.');
    const wrapper = createNode(type);
    gathered = wrapBranches(project, dialect, ids, wrapper);
    top = mustLocate(gathered, wrapper.id).node;
  }
  const name = freeTreeName(project, dialect, top.label?.trim() || 'Subtree');
  const passed = ownKeysUsed(project, dialect, first.tree, top);
  const parameters =
    passed.length > 0 ? passed.map((key): TaskParameter => ({ name: key, kind: 'key' })) : undefined;
  const reference = patched<TreeNode>(createReference(dialect, { name, parameters }), {
    id: referenceId,
    disabled: top.disabled,
    ports: typeWithRole(dialect, 'reference').sharingPorts?.(project),
  });
  const replaced = { ...replaceNode(gathered, dialect, top.id, reference), behaviours: gathered.behaviours };
  const root = patched<TreeNode>(top, { disabled: undefined });
  const added = addTree(replaced, dialect, {
    id: freshId(),
    name,
    ...(parameters && { parameters }),
    root,
    loose: [],
  });
  // The moved nodes keep their folds and offsets, which left with them.
  const kept = gathered.layout.nodes.filter(({ id }) => !layoutById(added.layout).has(id));
  return setNodeLayout(withLayout(added, { nodes: [...added.layout.nodes, ...kept] }), [top.id], {
    at: undefined,
  });
}

/** Replaces a reference with its tree's nodes. If nothing else needs that tree, it goes. */
export function inlineReference(project: Project, dialect: NodeSet, id: Id): Project {
  const { node, tree: home } = mustLocate(project, id);
  const target = roleOf(node, dialect) === 'reference' ? treeNamed(project, node.name) : undefined;
  if (!target?.root) throw new Refusal('There is no tree here to inline.');
  const usesKeys = keyUses({ ...project, trees: [target] }, dialect).size > 0;
  if (
    (node.ports || usesKeys) &&
    !isSameData(node.ports, typeWithRole(dialect, 'reference').sharingPorts?.(project))
  )
    throw new Refusal(
      'Its nodes would not run the same way here: the reference has ports or a blackboard of its own.',
    );
  requireSameKeys(project, dialect, node, home, target);
  const isNeeded =
    target === home ||
    target === entryTree(project, dialect) ||
    rolesOf(project, dialect).some(({ tree }) => tree === target) ||
    target.loose.length > 0 ||
    project.layout.notes.some((note) => note.tree === target.id) ||
    referencesTo(project, dialect, target.name).length > 1;
  const root = isNeeded ? copyBranch(target.root) : target.root;
  const fields = {
    disabled: node.disabled ?? root.disabled,
    label: root.label ?? node.label,
    comment: [node.comment, root.comment].filter(Boolean).join('\n') || undefined,
  };
  const trees = isNeeded ? project.trees : project.trees.filter((tree) => tree !== target);
  const inlined = replaceNode({ ...project, trees }, dialect, id, patched<TreeNode>(root, fields));
  return isNeeded ? withCopiedStubs(inlined, [target.root], [root]) : inlined;
}
