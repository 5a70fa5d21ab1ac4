import type { NodeSet } from '../../model/node-type.ts';
import type { Project, TreeNode } from '../../model/project.ts';
import { comparisonOf } from './expression/formula.ts';
import { notationOf } from './notation.ts';
import { Built } from './properties.ts';

/** A blackboard leaf as the statement that it amounts to, and any other node by its stored properties. */
export function summaryOf(project: Project, dialect: NodeSet, node: TreeNode): string {
  const built = new Built(project, dialect, node);
  const own = node.type === built.type?.type && built.type.isStatement ? built.type.ports : [];
  const terms = own
    .filter(({ type }) => type === 'Expression')
    .map(({ name }) => built.text(name).trim() || '?');
  const sign = node.type === 'blackboard_compare' ? comparisonOf(built) : '=';
  const isBlank = terms.every((term) => term === '?');
  const statement = isBlank ? '' : [built.type?.verb, terms.join(` ${sign} `)].filter(Boolean).join(' ');
  const omitted = [...own, ...(built.type?.ports.filter(({ minor }) => minor) ?? [])];
  const others = (node.ports ?? [])
    .filter(({ name, value }) => value.trim() !== 'null' && !omitted.some((port) => port.name === name))
    .map(({ name, value }) => `${name}=${notationOf({ name }, value)?.show(value) || value}`);
  return [statement, ...others].filter(Boolean).join(', ');
}
