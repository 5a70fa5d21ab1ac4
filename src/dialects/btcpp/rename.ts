import { actedType } from '../../engine/outline.ts';
import { updateAllNodes } from '../../model/edits/update.ts';
import { isSameData } from '../../model/header.ts';
import { treeNamed } from '../../model/lookup.ts';
import type { Project, TaskDeclaration, TreeNode } from '../../model/project.ts';
import { type Rename, renamed, unwritableName } from '../../model/rename.ts';
import type { TaskBehaviour } from '../../model/task-behaviour.ts';
import { keyIn } from './literals.ts';
import { btcppNodes, typeOf } from './node-set.ts';
import { builtInPort, isPortName } from './ports.ts';
import { TOKEN } from './script/parse.ts';
import { type Version, versionOf } from './version.ts';

const WHOLE_NAME = /^(?!(true|false)$)[\p{L}_][\p{L}\p{N}_]*$/u;

/** A key as it is written, with or without the "@" of the top level. */
function renameKey(written: string, rename: Rename, source: string, version: Version = 4): string {
  const key = version === 4 ? written.replace(/^@/, '') : written;
  if (renamed('key', key, rename) === key) return written;
  // A key that starts with "_" is private to its subtree, so a rename must not add that or take it away.
  if (!WHOLE_NAME.test(rename.to) || isPortName(key) !== isPortName(rename.to))
    throw unwritableName(rename, source);
  return written.slice(0, -key.length) + rename.to;
}

function renameInScript(source: string, rename: Rename): string {
  return source.replaceAll(TOKEN, (token) => {
    if (!/^["']./s.test(token)) return renameKey(token, rename, source);
    if (renamed('thing', token.slice(1, -1), rename) === token.slice(1, -1)) return token;
    if (rename.to.includes(token[0]!)) throw unwritableName(rename, source);
    return token[0] + rename.to + token[0];
  });
}

/** `holds` is what the text is when it has no braces. */
function renameInValue(
  port: string,
  text: string,
  holds: string | undefined,
  rename: Rename,
  version: Version,
): string {
  const key = keyIn(port, text, version);
  if (key !== undefined) {
    const next = renameKey(key, rename, text, version);
    return next === key ? text : `${text.startsWith('$') ? '$' : ''}{${next}}`;
  }
  if (holds === 'script') return renameInScript(text, rename);
  return holds === 'key' ? renameKey(text, rename, text, version) : renamed('thing', text, rename);
}

/** A subtree's port is named for the key inside, so it follows if that tree is here to follow too. */
function renamePort(
  port: string,
  text: string,
  holds: string | undefined,
  isOfTree: boolean,
  rename: Rename,
  version: Version,
): [name: string, text: string] {
  const name = isOfTree ? renameKey(port, rename, port) : port;
  return [
    name,
    isOfTree && text.trim() === (version === 3 ? '=' : '{=}')
      ? text
      : renameInValue(port, text, holds, rename, version),
  ];
}

function renameInNode(project: Project, node: TreeNode, rename: Rename): TreeNode {
  const type = actedType(project, node, btcppNodes) ?? typeOf(node);
  const isOfTree = type?.role === 'reference' && !!treeNamed(project, node.name);
  const namesKeys = versionOf(project) === 3 && node.type === 'SubTree';
  const ports = node.ports?.map((port) => {
    const known = builtInPort(type, port.name);
    if (!known && !isPortName(port.name)) return port;
    const holds = known?.type ?? (namesKeys ? 'key' : undefined);
    const [name, value] = renamePort(
      port.name,
      port.value,
      holds,
      isOfTree && !known,
      rename,
      versionOf(project),
    );
    return { name, value };
  });
  return isSameData(ports, node.ports) ? node : { ...node, ports };
}

function renameInModel(project: Project, task: TaskDeclaration, rename: Rename): TaskDeclaration {
  const isOfTree = task.kind === 'tree' && !!treeNamed(project, task.name);
  const ports = task.ports?.map((port) => {
    const [name, text] = renamePort(
      port.name,
      port.default ?? '',
      undefined,
      isOfTree,
      rename,
      versionOf(project),
    );
    return { ...port, name, ...(port.default && { default: text }) };
  });
  return ports ? { ...task, ports } : task;
}

function renameInStandIn(project: Project, behaviour: TaskBehaviour, rename: Rename): TaskBehaviour {
  if (behaviour.kind !== 'actsLike' || !behaviour.ports) return behaviour;
  const type = btcppNodes.nodeTypes.get(behaviour.type);
  const ports = behaviour.ports.map(({ name, value }) => ({
    name,
    value: renameInValue(name, value, builtInPort(type, name)?.type, rename, versionOf(project)),
  }));
  return { ...behaviour, ports };
}

/** A key changes its name in every scope, so that subtrees stay connected as they were. */
export function renameInPorts(project: Project, rename: Rename): Project {
  return {
    ...updateAllNodes(project, (node) => renameInNode(project, node, rename)),
    tasks: project.tasks.map((task) => renameInModel(project, task, rename)),
    behaviours: project.behaviours.map((behaviour) => renameInStandIn(project, behaviour, rename)),
  };
}
