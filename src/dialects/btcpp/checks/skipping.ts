import { memoByIdentity } from '../../../model/memo.ts';
import { portValue } from '../../../model/ports.ts';
import type { TreeNode } from '../../../model/project.ts';
import { parseBoolean, parseInteger } from '../literals.ts';
import { enabledChildren } from './finding.ts';

const NEVER_PASS_A_SKIP =
  /^(KeepRunningUntilFailure|Loop.*|PersistentSequence|NonblockingSequence|Control|Decorator)$/;

export function successCountOf({ ports }: TreeNode): number {
  return parseInteger(portValue(ports, 'success_count') ?? '') ?? -1;
}

/** Whether skipped children can make the node itself return SKIPPED. */
export function passesSkipOn(node: TreeNode): boolean {
  const children = enabledChildren(node);
  if (children.length === 0 || NEVER_PASS_A_SKIP.test(node.type)) return false;
  if (node.type === 'Parallel' && successCountOf(node) < 0) return false;
  if (node.type === 'RecoveryNode') return canSkip(children[0]!);
  if (node.type === 'IfThenElse' || node.type === 'WhileDoElse') return children.slice(1).some(canSkip);
  if (node.type === 'TryCatch') return children.slice(0, -1).every(canSkip);
  return node.type.startsWith('Switch') ? children.some(canSkip) : children.every(canSkip);
}

/** Whether the node can return SKIPPED, judging by its own branch. */
export const canSkip: (node: TreeNode) => boolean = memoByIdentity((node: TreeNode) => {
  const port = (name: string): string | undefined => portValue(node.ports, name);
  return (
    !!(port('_skipIf') || port('_while')) ||
    node.type === 'SkipUnlessUpdated' ||
    (node.type === 'RunOnce' && parseBoolean(port('then_skip')) !== false) ||
    (node.name === undefined && (port('else') ?? port('if_empty')) === 'SKIPPED') ||
    passesSkipOn(node)
  );
});
