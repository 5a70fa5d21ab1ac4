import { convertArgument } from '../argument.ts';
import { freshId } from '../ids.ts';
import { ancestorsOf, branchNodes, layoutById, nodesOf, treeById } from '../lookup.ts';
import { type NodeSet, type NodeType, titleOf, typeWithRole } from '../node-type.ts';
import { Refusal } from '../problem.ts';
import type { Id, Project, Tree, TreeNode } from '../project.ts';
import { pruneLayout, setNodeLayout } from './layout.ts';
import { pruneOwnStubs } from './own-stubs.ts';
import { type Placement, checkPlacement, requireNodeBudget } from './placement.ts';
import { mustLocate, updateAllNodes, updateNode, updateTree } from './update.ts';
import { type Weights, defaultsOf, weightsOf, withChildren, withWeightPort } from './weights.ts';

/** A new node, with a starting value for each required parameter. */
export function createNode(type: NodeType, fields: Partial<Pick<TreeNode, 'name' | 'args'>> = {}): TreeNode {
  const args = type.parameters.filter(({ whenAbsent }) => !whenAbsent).map(({ initial }) => initial);
  return { id: freshId(), type: type.type, args, children: [], ...fields };
}

/** A new reference, with an argument for each parameter up to the last that has no default. */
export function createReference(
  dialect: NodeSet,
  { name, parameters = [] }: Pick<Tree, 'name' | 'parameters'>,
): TreeNode {
  const args = parameters
    .slice(0, parameters.findLastIndex((parameter) => parameter.default === undefined) + 1)
    .map((one) => one.default ?? convertArgument(one.kind === 'key' ? one.name : '', one.kind));
  return createNode(typeWithRole(dialect, 'reference'), { name, args });
}

/** The nodes with these ids in reading order, less any that sits inside another of them. */
export function topBranches(project: Project, ids: readonly Id[]): TreeNode[] {
  const wanted = new Set(ids);
  return project.trees
    .filter((tree) => ids.some((id) => nodesOf(tree).has(id)))
    .flatMap((tree) => [...nodesOf(tree).values()])
    .filter((at) => wanted.has(at.node.id) && !ancestorsOf(at).some(({ node }) => wanted.has(node.id)))
    .map(({ node }) => node);
}

function takeOut(project: Project, dialect: NodeSet, ids: ReadonlySet<Id>): Project {
  const stays = ({ id }: TreeNode): boolean => !ids.has(id);
  const trees = project.trees.map((tree) =>
    (!tree.root || stays(tree.root)) && tree.loose.every(stays)
      ? tree
      : { ...tree, root: tree.root && stays(tree.root) ? tree.root : null, loose: tree.loose.filter(stays) },
  );
  return updateAllNodes({ ...project, trees }, (node) =>
    node.children.every(stays) ? node : withChildren(node, node.children.filter(stays), dialect),
  );
}

function putIn(
  project: Project,
  dialect: NodeSet,
  branches: readonly TreeNode[],
  placement: Placement,
  weights?: Weights,
): Project {
  const ids = branches.map(({ id }) => id);
  const placed = setNodeLayout(project, ids, { at: placement.kind === 'loose' ? placement.at : undefined });
  switch (placement.kind) {
    case 'loose':
      return updateTree(placed, placement.tree, (tree) => ({ ...tree, loose: [...tree.loose, ...branches] }));
    case 'root':
      return updateTree(placed, placement.tree, (tree) => ({ ...tree, root: branches[0]! }));
    case 'child':
      return updateNode(placed, placement.parent, (parent) => {
        const children = parent.children.toSpliced(placement.position ?? Infinity, 0, ...branches);
        return withChildren(parent, children, dialect, weights, project.blackboard);
      });
    case 'above': {
      const wrapper = branches[0]!;
      const at = layoutById(placed.layout).get(placement.node)?.at;
      const handedOver = setNodeLayout(setNodeLayout(placed, [placement.node], { at: undefined }), ids, {
        at,
      });
      // The wrapper takes over the node's weight. Among other children, the node needs it too.
      const own = weightsOf(
        project,
        dialect,
        wrapper.children.length > 0 ? [mustLocate(project, placement.node).node] : [],
      );
      return updateNode(handedOver, placement.node, (node) =>
        withChildren(
          withWeightPort(wrapper, node, dialect),
          [...wrapper.children, withWeightPort(node, undefined, dialect)],
          dialect,
          own,
          project.blackboard,
        ),
      );
    }
  }
}

/** Adds branches whose ids are new to the project. */
export function insertBranches(
  project: Project,
  dialect: NodeSet,
  branches: readonly TreeNode[],
  placement: Placement,
  weights?: Weights,
): Project {
  requireNodeBudget(project, branches);
  checkPlacement(project, dialect, branches, placement);
  return putIn(project, dialect, branches, placement, weights);
}

export function removeBranches(project: Project, dialect: NodeSet, ids: readonly Id[]): Project {
  return pruneOwnStubs(pruneLayout(takeOut(project, dialect, new Set(ids))));
}

export function moveBranches(
  project: Project,
  dialect: NodeSet,
  ids: readonly Id[],
  placement: Placement,
): Project {
  const branches = topBranches(project, ids);
  checkPlacement(project, dialect, branches, placement);
  const moving = new Set(branches.map(({ id }) => id));
  if (placement.kind !== 'child')
    return putIn(takeOut(project, dialect, moving), dialect, branches, placement);

  // The new parent keeps its own children until the last step, so that their weights follow them.
  const host = mustLocate(project, placement.parent).node;
  const { children } = host;
  const arriving = new Set(branches.filter((branch) => !children.includes(branch)).map(({ id }) => id));
  const stays = ({ id }: TreeNode): boolean => !moving.has(id);
  const position = children.slice(0, placement.position).filter(stays).length;
  const defaults = defaultsOf(host, dialect);
  const passesCase = children
    .filter(stays)
    .slice(position)
    .some((child) => !defaults.includes(child));
  if (passesCase && branches.every((branch) => defaults.includes(branch)))
    throw new Refusal(`The default of ${titleOf(host, dialect)} stays last. Give it a case to move it.`);
  const weights = weightsOf(project, dialect, branches);
  const cleared = setNodeLayout(takeOut(project, dialect, arriving), moving, { at: undefined });
  return updateNode(cleared, placement.parent, (parent) =>
    withChildren(
      parent,
      parent.children.filter(stays).toSpliced(position, 0, ...branches),
      dialect,
      weights,
      project.blackboard,
    ),
  );
}

/** Wires a loose branch to a parent, which is a node or a tree. Unlike a move, it never takes a child from another parent. */
export function connect(
  project: Project,
  dialect: NodeSet,
  parent: Id,
  child: Id,
  position?: number,
): Project {
  const located = mustLocate(project, child);
  if (branchNodes(located.node).some(({ id }) => id === parent)) {
    throw new Refusal('That would make a cycle: a node cannot be the parent of a node above it.');
  }
  if (located.parent || !located.loose) {
    const present = located.parent ? titleOf(located.parent.node, dialect) : `tree "${located.tree.name}"`;
    throw new Refusal(
      `${titleOf(located.node, dialect)} already has a parent, ${present}. Drag the node itself to move it.`,
    );
  }
  const placement: Placement = treeById(project, parent)
    ? { kind: 'root', tree: parent }
    : { kind: 'child', parent, position };
  return moveBranches(project, dialect, [child], placement);
}
