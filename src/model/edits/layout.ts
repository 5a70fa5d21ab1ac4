import { knownTrees, layoutById, nodesOf } from '../lookup.ts';
import type { Id, Layout, NodeLayout, Project } from '../project.ts';
import { patched } from './update.ts';

export function withLayout(project: Project, patch: Partial<Layout>): Project {
  return { ...project, layout: { ...project.layout, ...patch } };
}

/** Changes how the nodes are shown. An undefined field returns to its default. */
export function setNodeLayout(
  project: Project,
  ids: Iterable<Id>,
  fields: Partial<Omit<NodeLayout, 'id'>>,
): Project {
  const entries = new Map(layoutById(project.layout));
  let changed = false;
  for (const id of ids) {
    const before = entries.get(id) ?? { id };
    const after = patched<NodeLayout>(before, fields);
    changed ||= JSON.stringify(before) !== JSON.stringify(after);
    if (Object.keys(after).length > 1) entries.set(id, after);
    else entries.delete(id);
  }
  return changed ? withLayout(project, { nodes: [...entries.values()] }) : project;
}

/** Returns every node of the tree to its tidy place. */
export function tidyTree(project: Project, treeId: Id): Project {
  const tree = project.trees.find(({ id }) => id === treeId);
  return tree ? setNodeLayout(project, nodesOf(tree).keys(), { at: undefined }) : project;
}

/** Forgets the layout of whatever no longer exists. */
export function pruneLayout(project: Project): Project {
  const { nodes, notes } = project.layout;
  const trees = knownTrees(project);
  const keptNodes = nodes.filter(({ id }) => trees.some((tree) => nodesOf(tree).has(id)));
  const keptNotes = notes.filter((note) => trees.some(({ id }) => id === note.tree));
  if (keptNodes.length === nodes.length && keptNotes.length === notes.length) return project;
  return withLayout(project, { nodes: keptNodes, notes: keptNotes });
}
