import type { Dialect } from '../model/dialect.ts';
import { updateAllNodes } from '../model/edits/update.ts';
import { allNodes, branchNodes } from '../model/lookup.ts';
import type { Id, Project } from '../model/project.ts';
import type { Document } from './document.ts';

/**
 * The project with an `original` on each node of its loose branches, and of the branches `copied`.
 * Call it before such nodes are written anywhere that their file's text does not go.
 */
export function withOriginals(
  { project, sources }: Document,
  dialect: Pick<Dialect, 'formats'>,
  copied: readonly Id[] = [],
): Project {
  const format = dialect.formats.find((candidate) => 'originalOf' in candidate);
  if (!format) return project;
  const wanted = new Set(
    allNodes(project)
      .flatMap(({ node, loose }) => (copied.includes(node.id) ? branchNodes(node) : loose ? node : []))
      .map(({ id }) => id),
  );
  return updateAllNodes(project, (node) => {
    if (!wanted.has(node.id)) return node;
    const home = sources.find(({ ids }) => ids.includes(node.id));
    const searched = home ? [home] : node.original ? [] : sources;
    const original = searched.map((source) => format.originalOf!(node, source)).find(Boolean);
    return original && original !== node.original ? { ...node, original } : node;
  });
}
