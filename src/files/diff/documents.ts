import type { Dialect } from '../../model/dialect.ts';
import { updateAllNodes } from '../../model/edits/update.ts';
import type { Project } from '../../model/project.ts';
import type { Document } from '../document.ts';

/**
 * The projects as they are compared: a value that refers to another part of its file says what that holds. A JSON
 * project has only the ids, so against one they are left as they are.
 */
export function comparedProjects(before: Document, after: Document, dialect: Dialect): [Project, Project] {
  const format = dialect.formats.find((candidate) => 'spelledOut' in candidate);
  if (!format || [before, after].some(({ sources }) => sources.every(({ scratch }) => scratch)))
    return [before.project, after.project];
  const spelt = ({ project, sources }: Document): Project => {
    const homes = new Map(sources.flatMap((source) => source.ids.map((id) => [id, source] as const)));
    return updateAllNodes(project, (node) => {
      const home = homes.get(node.id);
      const ports =
        home && node.ports?.map(({ name, value }) => ({ name, value: format.spelledOut!(value, home) }));
      return ports ? { ...node, ports } : node;
    });
  };
  return [spelt(before), spelt(after)];
}
