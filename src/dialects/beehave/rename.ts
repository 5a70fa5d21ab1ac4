import { updateAllNodes } from '../../model/edits/update.ts';
import { isSameData } from '../../model/header.ts';
import type { Project, TreeNode } from '../../model/project.ts';
import { type Rename, requoted } from '../../model/rename.ts';
import { followRenames } from '../../model/scenario.ts';
import { standInOf } from '../../model/stand-ins.ts';
import { TOKEN } from './expression/compile.ts';
import { beehaveNodes } from './node-set.ts';
import { Built } from './properties.ts';
import { quote, unquote } from '../shared/godot-values.ts';

const BEFORE_KEY = /\b(get|has|set|erase)_value\s*\(\s*$/;

/** A literal is a key if it is the whole of a `key` property, or the first argument of a blackboard method. */
function renameInExpression(source: string, property: string, { kind, from, to }: Rename): string {
  return source.replaceAll(TOKEN, (token, at: number) => {
    if (!/^["']/.test(token) || token !== requoted(from, token)) return token;
    const isWhole = /^\s*[,)]/.test(source.slice(at + token.length)) && BEFORE_KEY.test(source.slice(0, at));
    const isKey = isWhole || (property === 'key' && source.trim() === token);
    return isKey === (kind === 'key') ? requoted(to, token) : token;
  });
}

function renameInNode(project: Project, node: TreeNode, rename: Rename): TreeNode {
  const known = new Built(project, beehaveNodes, node).type?.ports ?? [];
  const ports = node.ports?.map((port) => {
    const isExpression = known.some(({ name, type }) => name === port.name && type === 'Expression');
    const source = isExpression ? unquote(port.value.trim()) : undefined;
    const next = source && renameInExpression(source, port.name, rename);
    return next && next !== source ? { ...port, value: quote(next) } : port;
  });
  return isSameData(ports, node.ports) ? node : { ...node, ports };
}

/** The stub of a leaf that only Godot can evaluate is named for the leaf's text, so it follows too. */
export function renameInPorts(project: Project, rename: Rename): Project {
  const stubOf = (node: TreeNode): string | undefined => standInOf(project, beehaveNodes, node)?.task;
  const stubs = new Map<string | undefined, string | undefined>();
  const changed = updateAllNodes(project, (node) => {
    const next = renameInNode(project, node, rename);
    if (next !== node) stubs.set(stubOf(node), stubOf(next));
    return next;
  });
  const task = (name: string): string => stubs.get(name) ?? name;
  return {
    ...changed,
    behaviours: project.behaviours.map((behaviour) => ({ ...behaviour, task: task(behaviour.task) })),
    scenarios: followRenames(project.scenarios, { task }),
  };
}
