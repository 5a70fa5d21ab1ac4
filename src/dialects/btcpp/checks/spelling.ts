import { updateNode } from '../../../model/edits/update.ts';
import { portValue } from '../../../model/ports.ts';
import type { Fix } from '../../../model/problem.ts';
import type { TreeNode } from '../../../model/project.ts';
import { nearNameFinder } from '../../../model/validate-names.ts';
import { CONDITION_PORTS, builtInPort } from '../ports.ts';
import { type NodeCheck, warning } from './finding.ts';

const nearAttribute = nearNameFinder([...CONDITION_PORTS.map(({ name }) => name), '_autoremap']);

function respelling({ id }: TreeNode, from: string, to: string): Fix {
  const change = (node: TreeNode): TreeNode => ({
    ...node,
    ports: node.ports?.map((port) => (port.name === from ? { ...port, name: to } : port)),
  });
  return { label: `Write ${to}`, apply: (project) => updateNode(project, id, change) };
}

/** The library passes over any attribute that begins with an underscore and that it does not know. */
export const misspeltAttributes: NodeCheck = ({ node, type, version }) =>
  (version === 4 ? (node.ports ?? []) : []).flatMap(({ name }) => {
    const meant = name.startsWith('_') && !builtInPort(type, name) ? nearAttribute(name) : undefined;
    if (!meant || !builtInPort(type, meant)) return [];
    const fix = portValue(node.ports, meant) === undefined ? respelling(node, name, meant) : undefined;
    return warning('misspelt-attribute', `The library ignores ${name}. Did you mean ${meant}?`, fix);
  });
