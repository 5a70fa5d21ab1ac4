import type { ReactElement } from 'react';
import { plural } from '../../model/limits.ts';
import { branchNodes, nodesOf, treeNamed } from '../../model/lookup.ts';
import { type NodeSet, roleOf, titleOf } from '../../model/node-type.ts';
import type { Id, Project, TreeNode } from '../../model/project.ts';
import { reachableTrees } from '../../model/references.ts';
import { useBreakpoints, useDialect, useProblems, useProject, useWatch } from '../common/hooks.ts';
import { ChangeMark } from '../compare/marks.tsx';
import { setBranchesOpen } from '../session/navigation.ts';
import { runningInside } from '../session/run/marks.ts';
import type { SceneNode } from '../session/scene/scene.ts';
import { Icon, Sign } from '../ui/Icon.tsx';

/** A test for what a closed node keeps out of sight: its descendants, and the trees that they or it run. */
function hiddenBy(project: Project, dialect: NodeSet, top: TreeNode): (id: Id) => boolean {
  const nodes = branchNodes(top);
  const ids = new Set(nodes.slice(1).map(({ id }) => id));
  const referenced = nodes.flatMap(
    (node) => (roleOf(node, dialect) === 'reference' && treeNamed(project, node.name)) || [],
  );
  const trees = [...reachableTrees(project, referenced, dialect)];
  return (id) =>
    ids.has(id) || (id !== top.id && trees.some((tree) => tree.id === id || nodesOf(tree).has(id)));
}

function RunningInside({ item }: { item: SceneNode }): ReactElement | undefined {
  const dialect = useDialect();
  const node = useWatch(({ watch }) => runningInside(watch, item.key)?.node);
  return (
    node && (
      <span className="chip-running">
        <Sign name="running" size={9} />
        <span className="list-title">{titleOf(node, dialect)}</span>
      </span>
    )
  );
}

function ClosedSummary({ item, node }: { item: SceneNode; node: TreeNode }): ReactElement {
  const [project, dialect] = [useProject(), useDialect()];
  const breakpoints = useBreakpoints((state) => state.breakpoints);
  const problems = useProblems();
  const isHidden = breakpoints.length + problems.length > 0 ? hiddenBy(project, dialect, node) : () => false;
  const problem = problems.find((found) => found.tree && isHidden(found.node ?? found.tree));
  const target = item.card.shape === 'reference' ? treeNamed(project, node.name) : undefined;
  const count = target ? nodesOf(target).size : branchNodes(node).length - 1;
  return (
    <>
      <span title={plural(count, 'node')}>+{count}</span>
      {breakpoints.some((breakpoint) => breakpoint.node && isHidden(breakpoint.node)) && (
        <span
          className="chip-breakpoint"
          role="img"
          aria-label="has a breakpoint inside"
          title="A breakpoint inside"
        />
      )}
      {problem && (
        <Sign name={problem.severity} size={12} label="has a problem inside" title={problem.message} />
      )}
      <ChangeMark id={node.id} shows="inside" />
      <RunningInside item={item} />
    </>
  );
}

/** Folds and unfolds a branch or a reference. While that is closed, it shows what goes on inside. */
export function BranchChip({ item }: { item: SceneNode }): ReactElement | null {
  if (!item.node || (!item.closed && item.children.length === 0)) return null;
  const action = item.closed ? 'Unfold' : 'Fold';
  return (
    <button
      type="button"
      className={item.closed ? 'branch-chip' : 'branch-chip open'}
      tabIndex={-1}
      aria-label={action}
      title={`${action} (E)`}
      onMouseDown={(event) => event.preventDefault()}
      onClick={() => setBranchesOpen([item], item.closed)}
    >
      {item.closed ? <ClosedSummary item={item} node={item.node} /> : <Icon name="fold" size={11} />}
    </button>
  );
}
