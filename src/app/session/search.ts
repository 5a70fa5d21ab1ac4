import { type Located, allNodes } from '../../model/lookup.ts';
import { childCaption, describeArguments } from '../../model/mention.ts';
import { type NodeSet, nameOf } from '../../model/node-type.ts';
import type { Project } from '../../model/project.ts';

export function foldText(text: string): string {
  return text.normalize('NFKC').toLowerCase().replaceAll(/\s+/g, '');
}

/** Whether the text holds every word of the query, in any case or width. */
export function matchesWords(text: string, query: string): boolean {
  const folded = foldText(text);
  return query.split(/\s+/).every((word) => folded.includes(foldText(word)));
}

/** Nodes of every tree whose label, name, arguments, case, score or comment match. Exact names come first. */
export function searchNodes(project: Project, dialect: NodeSet, query: string): Located[] {
  const wanted = foldText(query);
  const [exact, others]: [Located[], Located[]] = [[], []];
  for (const located of allNodes(project)) {
    const { node, parent, position } = located;
    const names = [node.label ?? '', nameOf(node, dialect)];
    const text = [
      ...names,
      describeArguments(node, dialect.nodeTypes.get(node.type)),
      (parent && childCaption(parent.node, dialect.nodeTypes.get(parent.node.type), position)) ?? '',
      node.comment ?? '',
    ].join('|');
    if (matchesWords(text, query))
      (names.some((name) => foldText(name) === wanted) ? exact : others).push(located);
  }
  return [...exact, ...others];
}
