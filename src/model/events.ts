import { allNodes } from './lookup.ts';
import type { NodeSet } from './node-type.ts';
import type { Project } from './project.ts';

/** The events that the project's nodes await or send, each once. */
export function eventNames(project: Project, dialect: NodeSet): string[] {
  const names = allNodes(project).flatMap(({ node: { type, args } }) =>
    args.filter((_, at) => dialect.nodeTypes.get(type)?.parameters[at]?.holds === 'event'),
  );
  return [...new Set(names.filter((name) => typeof name === 'string'))];
}
