import { enabledChildren } from '../../../model/lookup.ts';
import { memoByIdentity } from '../../../model/memo.ts';
import { portValue } from '../../../model/ports.ts';
import type { TreeNode } from '../../../model/project.ts';
import { typeOf } from '../node-set.ts';

/** Whether skipped children can make the node itself return SKIPPED. */
export function passesSkipOn(node: TreeNode): boolean {
  const children = enabledChildren(node).map(canSkip);
  return children.length > 0 && (typeOf(node)?.passesSkip?.(children, node) ?? children.every(Boolean));
}

/** Whether the node can return SKIPPED, judging by its own branch. */
export const canSkip: (node: TreeNode) => boolean = memoByIdentity((node: TreeNode) => {
  const port = (name: string): string | undefined => portValue(node.ports, name);
  return (
    !!(port('_skipIf') || port('_while')) ||
    typeOf(node)?.skipsItself?.(node) ||
    (node.name === undefined && (port('else') ?? port('if_empty')) === 'SKIPPED') ||
    passesSkipOn(node)
  );
});
