import type { NodeSet } from '../../model/node-type.ts';
import { portValue } from '../../model/ports.ts';
import type { Project, TreeNode } from '../../model/project.ts';
import type { BtcppNodeType } from './nodes/record.ts';

/** A script or an assignment as it would be written in code, then any pre- and post-conditions. */
export function summaryOf(_project: Project, dialect: NodeSet<BtcppNodeType>, node: TreeNode): string {
  const type = dialect.nodeTypes.get(node.type)!;
  const terms = type.ports.map(({ name }) => portValue(node.ports, name)?.trim().replaceAll(/\s+/g, ' '));
  const statement = terms.some(Boolean)
    ? terms.map((term) => (term === '' ? '""' : (term ?? '?'))).join(' = ')
    : '';
  const others = (node.ports ?? [])
    .filter(({ name }) => !type.ports.some((port) => port.name === name))
    .map(({ name, value }) => `${name}=${value}`);
  return [statement, ...others].filter(Boolean).join(', ');
}
