// A stub that belongs to one use of a task goes, and is copied, with its node.
import { branchNodes, knownTrees, nodesOf } from '../lookup.ts';
import type { Id, Project, TreeNode } from '../project.ts';
import type { TaskBehaviour } from '../task-behaviour.ts';

function keepingStubs(project: Project, isKept: (node: Id) => boolean): Project {
  const behaviours = project.behaviours.filter(({ node }) => node === undefined || isKept(node));
  return behaviours.length < project.behaviours.length ? { ...project, behaviours } : project;
}

/** The node does what its task's other uses do again. */
export function removeOwnStub(project: Project, id: Id): Project {
  return keepingStubs(project, (node) => node !== id);
}

/** Forgets the stubs of nodes that no longer exist. An edit of text leaves them, since the node may be typed back. */
export function pruneOwnStubs(project: Project): Project {
  return keepingStubs(project, (node) => knownTrees(project).some((tree) => nodesOf(tree).has(node)));
}

/** Gives the nodes of `copies` the stubs that those of `originals` have in `source`. The two have the same shape. */
export function withCopiedStubs(
  project: Project,
  originals: readonly TreeNode[],
  copies: readonly TreeNode[],
  source: Project = project,
): Project {
  if (!source.behaviours.some(({ node }) => node)) return project;
  const [from, to] = [originals, copies].map((branches) => branches.flatMap((one) => branchNodes(one)));
  const ids = new Map<Id | undefined, Id | undefined>(from!.map(({ id }, at) => [id, to![at]?.id]));
  const copied = source.behaviours.flatMap((stub): TaskBehaviour[] => {
    const node = ids.get(stub.node);
    return node ? [{ ...stub, node }] : [];
  });
  return copied.length > 0 ? { ...project, behaviours: [...project.behaviours, ...copied] } : project;
}
