import { branchNodes } from '../../../model/lookup.ts';
import type { Tree, TreeNode } from '../../../model/project.ts';
import { typeOf } from '../node-set.ts';
import { builtInPort } from '../ports.ts';
import type { Version } from '../version.ts';
import { type Element, attributeOf } from './markup.ts';

export function statedVersion(root: Element): Version | undefined {
  const major = /^\s*([34])(?:\.\d+)*\s*$/.exec(attributeOf(root, 'BTCPP_format') ?? '')?.[1];
  return major === undefined ? undefined : (Number(major) as Version);
}

function isOnlyV4(node: TreeNode): boolean {
  const type = typeOf(node);
  // Many version 3 robots have a Sleep of their own.
  if (type?.version === 4 && type.type !== 'Sleep') return true;
  return !!node.ports?.some(
    ({ name, value }) => builtInPort(type, name)?.version === 4 || value.startsWith('{@'),
  );
}

/** The version of a file that does not state one. */
export function impliedVersion(trees: readonly Tree[]): Version {
  return trees.some(({ root }) => root && branchNodes(root).some(isOnlyV4)) ? 4 : 3;
}
