import type { Header } from '../../../model/header.ts';
import { nodesOf } from '../../../model/lookup.ts';
import { memoByIdentity } from '../../../model/memo.ts';
import { isUsersOwn } from '../../../model/node-type.ts';
import type { Problem } from '../../../model/problem.ts';
import type { Project, TaskDeclaration, Tree, TreeNode } from '../../../model/project.ts';
import { ID_RULE, isRefusedId } from '../names.ts';
import { btcppNodes } from '../node-set.ts';
import { versionOf } from '../version.ts';
import { XML_NAME } from './markup.ts';
import { builtIn } from './read.ts';

/** XML has no way to write these, not even as references. */
const FORBIDDEN = /[^\P{Cc}\t\n\r\x7F-\x9F]|[\p{Cs}\uFFFE\uFFFF]/u;

const FIELD_ATTRIBUTES = new Map([
  ['name', 'label'],
  ['_description', 'comment'],
]);

function textFaults(texts: readonly (string | undefined)[]): string[] {
  return texts.flatMap((text) => {
    const code = FORBIDDEN.exec(text ?? '')?.[0]
      .codePointAt(0)!
      .toString(16)
      .toUpperCase()
      .padStart(4, '0');
    return code ? `XML cannot hold the character U+${code}.` : [];
  });
}

function clashes(name: string | undefined): string[] {
  return builtIn(name) ? [`${name} is a built-in node, so one of your own cannot have that name.`] : [];
}

const nodeFaults = memoByIdentity(({ type, name, label, comment, args, ports = [] }: TreeNode): string[] => {
  const faults = textFaults([name, label, comment, ...ports.map(({ value }) => value)]);
  if (isUsersOwn(btcppNodes.nodeTypes.get(type))) faults.push(...clashes(name));
  if (args.length > 0) faults.push('BehaviorTree.CPP nodes take named ports, not arguments.');
  for (const port of ports) {
    const field = FIELD_ATTRIBUTES.get(port.name) ?? (port.name === 'ID' && name !== undefined && 'type');
    if (field)
      faults.push(`A port cannot be called "${port.name}": that attribute holds the node's ${field}.`);
    else if (!XML_NAME.test(port.name))
      faults.push(
        `"${port.name}" cannot be a port's name. Begin with a letter, and use letters, digits, "_" and "-".`,
      );
  }
  return faults;
});

const treeFaults = memoByIdentity((tree: Tree): Problem[] => {
  const faults = (messages: readonly string[], node?: TreeNode): Problem[] =>
    messages.map((message) => ({
      severity: 'error',
      code: 'unwritable',
      message,
      tree: tree.id,
      node: node?.id,
    }));
  const placed = [...nodesOf(tree).values()].filter(({ loose }) => !loose);
  return [
    ...faults(textFaults([tree.name])),
    ...placed.flatMap(({ node }) => faults(nodeFaults(node), node)),
  ];
});

function taskFaults({ name, description, parameters, ports = [] }: TaskDeclaration): string[] {
  return [
    ...textFaults([name, description, ...ports.flatMap((port) => Object.values(port) as string[])]),
    ...clashes(name),
    ...(parameters.length > 0
      ? [`${name} cannot have parameters: BehaviorTree.CPP nodes take named ports.`]
      : []),
  ];
}

/** Files that have such an ID open with a warning, since older releases load them. No edit brings one about. */
function refusedIds(trees: readonly Tree[]): string[] {
  return trees
    .filter(({ name }) => isRefusedId(name))
    .map(({ name }) => `Version 4 will not load a tree named "${name}". ${ID_RULE}`);
}

export function unwritable(trees: readonly Tree[], header: Header): string[] {
  return [
    ...trees.flatMap(treeFaults).map(({ message }) => message),
    ...(header.tasks ?? []).flatMap(taskFaults),
    ...(versionOf(header) === 4 ? refusedIds(trees) : []),
  ];
}

export function portability(project: Project): Problem[] {
  const declared = project.tasks
    .flatMap(taskFaults)
    .map((message): Problem => ({ severity: 'error', code: 'unwritable', message }));
  return [...project.trees.flatMap(treeFaults), ...declared];
}
