import type { Base } from '../../../model/dialect.ts';
import { branchNodes, entryTree, locate, treeById } from '../../../model/lookup.ts';
import { memoByIdentity } from '../../../model/memo.ts';
import type { Problem } from '../../../model/problem.ts';
import type { Id, Project } from '../../../model/project.ts';
import { ID_RULE, isRefusedId } from '../names.ts';
import { btcppNodes } from '../node-set.ts';
import { versionOf } from '../version.ts';
import { attributeOf, childrenTagged } from './markup.ts';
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

function explicitForms(base: Base, project: Project): Problem[] {
  return explicitUnderReactive(base).flatMap((id): Problem[] => {
    const located = locate(project, id);
    if (!located?.live || located.parent?.node.type !== 'ReactiveSequence') return [];
    const { node, tree } = located;
    const message = `Since 4.7, the library cannot load an explicit form directly under a ReactiveSequence. Write it as <${node.name ?? node.type}> in the XML.`;
    return [{ severity: 'warning', code: 'reactive-explicit', message, tree: tree.id, node: id }];
  });
}

const refusedTags = memoByIdentity((base: Base) =>
  [...readBase(base).elements].filter(([, { tag }]) => isRefusedId(tag)),
);

function compactForms(base: Base, project: Project): Problem[] {
  return refusedTags(base).flatMap(([id, { tag }]): Problem[] => {
    const located = locate(project, id);
    if (!located?.live || located.node.name !== tag) return [];
    const message = `4.10 will not load <${tag}>. ${ID_RULE}`;
    return [{ severity: 'warning', code: 'bad-name', message, tree: located.tree.id, node: id }];
  });
}

const emptyNames = memoByIdentity((base: Base) =>
  [...readBase(base).elements].filter(
    ([, element]) => element.tag === 'SubTree' && attributeOf(element, 'name') === '',
  ),
);

function emptyCallNames(base: Base, project: Project): Problem[] {
  return emptyNames(base).flatMap(([id]): Problem[] => {
    const located = locate(project, id);
    if (!located?.live || located.node.label || located.tree !== entryTree(project, btcppNodes)) return [];
    const message = '4.10 will not load a SubTree with name="" in the entry tree. Give it a name.';
    return [{ severity: 'warning', code: 'bad-name', message, tree: located.tree.id, node: id }];
  });
}

function rootFaults(base: Base, project: Project): Problem[] {
  const {
    markup: { root },
    trees,
    elements,
  } = readBase(base);
  const refusal = (message: string): Problem => ({
    severity: 'error',
    code: 'bad-root',
    message,
    tree: trees[0]?.id,
  });
  const second = childrenTagged(root, 'TreeNodesModel')[1];
  const problems = second
    ? [
        refusal(
          `The library takes one <TreeNodesModel>, and line ${second.line} begins a second. Join them in the XML.`,
        ),
      ]
    : [];
  const [only] = trees;
  // A rename or a second tree makes the writer give the tree its ID.
  const isNameless =
    only &&
    !attributeOf(elements.get(only.id), 'ID') &&
    treeById(project, only.id)?.name === only.name &&
    project.trees.length === 1;
  const needsId =
    attributeOf(root, 'main_tree_to_execute') === only?.name ||
    (versionOf(project) === 4 && root.children.length > 1);
  if (isNameless && needsId)
    problems.push(
      refusal(
        'The <BehaviorTree> has no ID, so the library loads it only if it stands alone and main_tree_to_execute is not set. Rename the tree.',
      ),
    );
  return problems;
}

export function formProblems(base: Base, project: Project): Problem[] {
  const forms =
    versionOf(project) === 4
      ? [explicitForms, compactForms, emptyCallNames].flatMap((find) => find(base, project))
      : [];
  return [...rootFaults(base, project), ...forms];
}
