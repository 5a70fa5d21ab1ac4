import { portValue } from '../../model/ports.ts';
import type { Project, TreeNode } from '../../model/project.ts';
import { typeOf } from './ports.ts';

/** A script or an assignment as it would be written in code, then any pre- and post-conditions. */
export function summaryOf(_project: Project, node: TreeNode): string | undefined {
  const type = typeOf(node);
  if (!type?.isStatement) return undefined;
  const terms = type.ports.map(({ name }) => portValue(node.ports, name)?.trim().replaceAll(/\s+/g, ' '));
  const statement = terms.some(Boolean)
    ? terms.map((term) => (term === '' ? '""' : (term ?? '?'))).join(' = ')
    : '';
  const others = (node.ports ?? [])
    .filter(({ name }) => !type.ports.some((port) => port.name === name))
    .map(({ name, value }) => `${name}=${value}`);
  return [statement, ...others].filter(Boolean).join(', ');
}
