import type { Dialect } from '../dialect.ts';
import { freshId } from '../ids.ts';
import { type Located, enabledChildren, layoutById } from '../lookup.ts';
import { type NodeSet, parameterAt, titleOf } from '../node-type.ts';
import { withPort } from '../ports.ts';
import { Refusal } from '../problem.ts';
import type { Id, Project, TreeNode } from '../project.ts';
import { argumentFault } from '../validate-node.ts';
import { pruneLayout, setNodeLayout } from './layout.ts';
import { pruneOwnStubs, removeOwnStub, withCopiedStubs } from './own-stubs.ts';
import { type Placement, checkPlacement, hasRoom, requireNodeBudget, requireRoom } from './placement.ts';
import { insertBranches, moveBranches, removeBranches, topBranches } from './structure.ts';
import { mustLocate, patched, setNodeFields, updateNode } from './update.ts';
import {
  type Weights,
  childWeights,
  hasShares,
  sumOfWeights,
  weightOfSize,
  weightsOf,
  withChildren,
  withWeightPort,
} from './weights.ts';

export function copyBranch(node: TreeNode): TreeNode {
  return { ...node, id: freshId(), children: node.children.map(copyBranch) };
}

/** Adds `copies` of the branches after the last of them, or loose if there is no room. */
export function duplicateBranches(
  project: Project,
  dialect: NodeSet,
  originals: readonly TreeNode[],
  copies: readonly TreeNode[],
): Project {
  const { parent, position, tree } = mustLocate(project, originals.at(-1)!.id);
  const placement: Placement =
    parent && hasRoom(parent.node, dialect, originals.length)
      ? { kind: 'child', parent: parent.node.id, position: position + 1 }
      : { kind: 'loose', tree: tree.id };
  const weights = [...weightsOf(project, dialect, originals)].map(
    ([id, weight]) => [copies[originals.findIndex((node) => node.id === id)]!.id, weight] as const,
  );
  const inserted = insertBranches(project, dialect, copies, placement, new Map(weights));
  return withCopiedStubs(inserted, originals, copies);
}

/** The selected branches, first to last. They must share a parent. */
export function siblingBranches(project: Project, ids: readonly Id[]): [Located, ...Located[]] {
  const [first, ...others] = topBranches(project, ids).map(({ id }) => mustLocate(project, id));
  if (!first) throw new Refusal('Select a node first.');
  if (others.some(({ parent }) => !parent || parent !== first.parent))
    throw new Refusal('Select nodes that have the same parent.');
  return [first, ...others];
}

function reweigh(project: Project, dialect: NodeSet, parent: Id, weights: Weights): Project {
  return updateNode(project, parent, (node) => withChildren(node, node.children, dialect, weights));
}

/** Puts a new node in the place of sibling branches, with them as its children. It weighs what they did together. */
export function wrapBranches(
  project: Project,
  dialect: NodeSet,
  ids: readonly Id[],
  wrapper: TreeNode,
): Project {
  const [first, ...others] = siblingBranches(project, ids);
  requireRoom(wrapper, dialect, 1 + others.length);
  const wrapped = insertBranches(project, dialect, [wrapper], { kind: 'above', node: first.node.id });
  if (others.length === 0) return wrapped;
  const branches = [first, ...others].map(({ node }) => node);
  const moved = moveBranches(
    wrapped,
    dialect,
    others.map(({ node }) => node.id),
    { kind: 'child', parent: wrapper.id },
  );
  const filled = updateNode(moved, first.node.id, (node) => withWeightPort(node, first.node, dialect));
  const weights = weightsOf(project, dialect, branches);
  if (weights.size === 0) return filled;
  const parent = first.parent!.node;
  // Weights that were typed for the wrapper win over those that its children bring.
  const isTyped = wrapper.args.length > dialect.nodeTypes.get(wrapper.type)!.parameters.length;
  const inner = updateNode(filled, wrapper.id, (node) =>
    withChildren(wrapper, node.children, dialect, isTyped ? undefined : weights, project.blackboard),
  );
  const total = hasShares(parent, dialect)
    ? sumOfWeights(branches.filter(({ disabled }) => !disabled).map(({ id }) => weights.get(id)!.value))
    : undefined;
  return total === undefined
    ? inner
    : reweigh(
        inner,
        dialect,
        parent.id,
        new Map([[wrapper.id, { type: parent.type, value: weightOfSize(total) }]]),
      );
}

/** Puts a branch with new ids, or one from inside the node, in the node's place. It takes over its weight and position. */
export function replaceNode(project: Project, dialect: NodeSet, id: Id, replacement: TreeNode): Project {
  const located = mustLocate(project, id);
  const without = removeBranches(project, dialect, [id]);
  requireNodeBudget(without, [replacement]);
  const tree = located.tree.id;
  const top: Placement = located.loose ? { kind: 'loose', tree } : { kind: 'root', tree };
  checkPlacement(
    without,
    dialect,
    [{ ...replacement, disabled: true }],
    located.parent ? { kind: 'child', parent: located.parent.node.id } : top,
  );
  const at = layoutById(project.layout).get(id)?.at;
  return pruneLayout(
    setNodeLayout(
      pruneOwnStubs(updateNode(project, id, (node) => withWeightPort(replacement, node, dialect))),
      [replacement.id],
      { at },
    ),
  );
}

/** What the node's children weigh among its parent's. Cases mean the same there only if the expression does. */
function weightsAfterUnwrapping(node: TreeNode, parent: TreeNode, dialect: NodeSet): Weights {
  const outer = childWeights(parent, dialect).get(node.id);
  const total = outer && hasShares(parent, dialect) && sumOfWeights([outer.value]);
  const share = total
    ? { ...outer, value: weightOfSize(total / (enabledChildren(node).length || 1)) }
    : outer;
  const isAlike =
    node.type === parent.type &&
    !!dialect.nodeTypes.get(node.type)?.parameters.every((_, at) => node.args[at] === parent.args[at]);
  const own = isAlike && (outer || !hasShares(parent, dialect)) ? childWeights(node, dialect) : undefined;
  return new Map(
    node.children.flatMap(({ id }) => {
      const weight = own?.get(id) ?? share;
      return weight ? [[id, weight]] : [];
    }),
  );
}

/**
 * Removes the node and puts its children in its place, disabled if it was.
 * Several children keep their own weights or, having none, share the node's.
 */
export function unwrap(project: Project, dialect: NodeSet, id: Id): Project {
  const { node, parent, position } = mustLocate(project, id);
  const [first, ...others] = node.children.map((child) =>
    node.disabled ? { ...child, disabled: node.disabled } : child,
  );
  if (!first) throw new Refusal(`${titleOf(node, dialect)} has no children to take its place.`);
  if (others.length > 0 && !parent) throw new Refusal('Only one child can take the place of a top node.');
  const replaced = replaceNode(project, dialect, id, first);
  if (!parent || others.length === 0) return replaced;
  const weights = weightsAfterUnwrapping(node, parent.node, dialect);
  const after: Placement = { kind: 'child', parent: parent.node.id, position: position + 1 };
  const inserted = insertBranches(
    reweigh(replaced, dialect, parent.node.id, weights),
    dialect,
    others,
    after,
    weights,
  );
  const weighed = updateNode(inserted, first.id, (placed) => withWeightPort(placed, first, dialect));
  return others.reduce(
    (shown, child) =>
      setNodeLayout(shown, [child.id], { folded: layoutById(project.layout).get(child.id)?.folded }),
    weighed,
  );
}

/**
 * Gives the node the type, name and ports of `template`, and the first `typed` of its arguments, which the user gave.
 * Its children, label and comment stay, as do other arguments and ports that mean the same.
 */
export function changeType(
  project: Project,
  dialect: NodeSet & Pick<Dialect, 'portsOf'>,
  id: Id,
  template: TreeNode,
  typed = 0,
): Project {
  const { node } = mustLocate(project, id);
  const [from, to] = [dialect.nodeTypes.get(node.type), dialect.nodeTypes.get(template.type)];
  if (node.children.length > 0) requireRoom(template, dialect, enabledChildren(node).length);
  const suits = node.args.every((argument, position) => {
    const [before, after] = [from && parameterAt(from, position), to && parameterAt(to, position)];
    const sameSense =
      before?.holds === after?.holds && JSON.stringify(before?.units) === JSON.stringify(after?.units);
    return after && sameSense && !argumentFault(after, argument);
  });
  const keepsArgs =
    suits &&
    node.args.length >= template.args.length &&
    (!from?.rest || from === to) &&
    (!to?.rest || (from === to && typed <= to.parameters.length)) &&
    node.name === template.name;
  const universal = dialect.portsOf?.(project, node).filter(({ group }) => group) ?? [];
  const offered = [...universal, ...(dialect.portsOf?.(project, template) ?? [])];
  const isSameNode = from === to && node.name === template.name;
  const keptPorts = (node.ports ?? []).filter(
    ({ name }) => isSameNode || offered.some((port) => port.name === name),
  );
  // A starting value, unlike a typed one, must not replace what the node has.
  const starting = isSameNode ? to?.startingPorts?.(project) : undefined;
  const ports = (template.ports ?? [])
    .filter((port) => !starting?.includes(port))
    .reduce((all, { name, value }) => withPort(all, name, value)!, keptPorts);
  const changed = patched<TreeNode>(node, {
    type: template.type,
    name: template.name,
    args: keepsArgs ? [...template.args.slice(0, typed), ...node.args.slice(typed)] : template.args,
    ports: ports.length > 0 ? ports : undefined,
  });
  const needsWeights = !keepsArgs && to?.rest?.mayLack !== undefined;
  return replaceNode(
    isSameNode ? project : removeOwnStub(project, id),
    dialect,
    id,
    needsWeights
      ? withChildren({ ...changed, children: [] }, node.children, dialect, undefined, project.blackboard)
      : changed,
  );
}

/** Enables the nodes if all are disabled, and otherwise disables them. */
export function toggleDisabled(project: Project, ids: readonly Id[]): Project {
  const branches = topBranches(project, ids);
  const disabled = branches.every((node) => node.disabled) ? undefined : true;
  return branches.reduce((changed, { id }) => setNodeFields(changed, id, { disabled }), project);
}

/** Moves sibling branches one place earlier or later in their parent's order. */
export function shiftOrder(project: Project, dialect: NodeSet, ids: readonly Id[], step: -1 | 1): Project {
  const branches = siblingBranches(project, ids);
  const { parent } = branches[0];
  const position = step < 0 ? branches[0].position - 1 : branches.at(-1)!.position + 2;
  if (!parent || position < 0 || position > parent.node.children.length) return project;
  return moveBranches(project, dialect, ids, { kind: 'child', parent: parent.node.id, position });
}

/** Moves sibling branches out of their parent, to stand just after it. */
export function moveOut(project: Project, dialect: NodeSet, ids: readonly Id[]): Project {
  const [{ parent }] = siblingBranches(project, ids);
  if (!parent?.parent) throw new Refusal('There is no level further out to move to.');
  return moveBranches(project, dialect, ids, {
    kind: 'child',
    parent: parent.parent.node.id,
    position: parent.position + 1,
  });
}

/** Moves sibling branches into the sibling before them or, if that has no room, the one after. */
export function moveIn(project: Project, dialect: NodeSet, ids: readonly Id[]): Project {
  const branches = siblingBranches(project, ids);
  const siblings = branches[0].parent?.node.children ?? [];
  const [before, after] = [siblings[branches[0].position - 1], siblings[branches.at(-1)!.position + 1]];
  const host = [before, after].find((sibling) => sibling && hasRoom(sibling, dialect, branches.length));
  if (!host) throw new Refusal('Neither neighbour has room for more children.');
  return moveBranches(project, dialect, ids, {
    kind: 'child',
    parent: host.id,
    position: host === before ? undefined : 0,
  });
}
