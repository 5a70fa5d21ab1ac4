import { allNodes } from './lookup.ts';
import type { NodeSet, NodeType } from './node-type.ts';
import type { Project } from './project.ts';

interface Call {
  readonly type: NodeType | undefined;
  readonly args: readonly unknown[];
}

/** The event that the node awaits or sends. */
export function eventOf({ type, args: [name] }: Call): string | undefined {
  return type?.parameters[0]?.holds === 'event' && typeof name === 'string' ? name : undefined;
}

/** The events that the nodes await or send, each once. */
export function eventsAmong(nodes: readonly Call[]): string[] {
  return [...new Set(nodes.flatMap((node) => eventOf(node) ?? []))];
}

export function eventNames(project: Project, dialect: NodeSet): string[] {
  return eventsAmong(
    allNodes(project).map(({ node: { type, args } }) => ({ type: dialect.nodeTypes.get(type), args })),
  );
}
