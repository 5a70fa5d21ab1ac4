import type { Base } from '../../../model/dialect.ts';
import { branchNodes, locate } from '../../../model/lookup.ts';
import { memoByIdentity } from '../../../model/memo.ts';
import type { Problem } from '../../../model/problem.ts';
import type { Id, Project } from '../../../model/project.ts';
import { versionOf } from '../version.ts';
import { isExplicit } from './models.ts';
import { readBase } from './read.ts';

const explicitUnderReactive = memoByIdentity((base: Base): Id[] => {
  if (!base.text.includes('ReactiveSequence')) return [];
  const { trees, elements } = readBase(base);
  return trees
    .flatMap(({ root }) => (root ? branchNodes(root) : []))
    .flatMap(({ type, children }) => (type === 'ReactiveSequence' ? children : []))
    .flatMap(({ id }) => (isExplicit(elements.get(id)!.tag) ? id : []));
});

export function formProblems(base: Base, project: Project): Problem[] {
  if (versionOf(project) !== 4) return [];
  return explicitUnderReactive(base).flatMap((id): Problem[] => {
    const located = locate(project, id);
    if (!located?.live || located.parent?.node.type !== 'ReactiveSequence') return [];
    const { node, tree } = located;
    const message = `Since 4.7, the library cannot load an explicit form directly under a ReactiveSequence. Write it as <${node.name ?? node.type}> in the XML.`;
    return [{ severity: 'warning', code: 'reactive-explicit', message, tree: tree.id, node: id }];
  });
}
