// Reads the XML that BehaviorTree.CPP rebuilds from a running tree, for Groot2's publisher and for log files.
import { outlineTree } from '../../../engine/outline.ts';
import type { RunningTree } from '../../../model/dialect.ts';
import { patched } from '../../../model/edits/update.ts';
import { derivedIds } from '../../../model/ids.ts';
import { LIMITS, formatCount } from '../../../model/limits.ts';
import { unlessEmpty } from '../../../model/lists.ts';
import { InputError } from '../../../model/problem.ts';
import { type Id, type Project, type Tree, type TreeNode, createProject } from '../../../model/project.ts';
import { shapeFaults } from '../../../model/validate.ts';
import { btcppNodes, typeOf } from '../node-set.ts';
import { scopesIn } from '../run/scope.ts';
import { type Element, attributeOf, childrenTagged } from './markup.ts';
import { readXml, typeIdOf } from './read.ts';

const ADDED = new Set(['_uid', '_fullpath']);

/** By node type, then by port, the default that the model gives. */
function defaultsIn(root: Element): Map<string | undefined, Map<string | undefined, string | undefined>> {
  const models = childrenTagged(root, 'TreeNodesModel').flatMap(({ children }) => children);
  return new Map(
    models.map((model) => [
      attributeOf(model, 'ID'),
      new Map(model.children.map((port) => [attributeOf(port, 'name'), attributeOf(port, 'default')])),
    ]),
  );
}

function shapeOf({ type, name, children }: TreeNode): unknown {
  return [type, name, children.map(shapeOf)];
}

/** The XML has a copy of a tree for each call. The project has one, without what the library added to its nodes. */
export function readRunning(text: string, name: string): RunningTree {
  const { trees: copies, elements, markup, header } = readXml({ name, text }, derivedIds());
  const fail = (message: string, id?: Id, code: 'malformed' | 'too-large' = 'malformed'): never => {
    throw new InputError(code, message, { file: name, line: id && elements.get(id)!.line });
  };
  const uidOf = ({ id }: TreeNode): number => {
    const uid = attributeOf(elements.get(id), '_uid') ?? '';
    return /^\d{1,5}$/.test(uid) && Number(uid) <= 0xffff
      ? Number(uid)
      : fail('A node has no valid _uid.', id);
  };
  const pathOf = (id: Id): string => attributeOf(elements.get(id), '_fullpath') ?? '';
  const main = copies[0] ?? fail('The XML has no <BehaviorTree>.');
  const defaults = defaultsIn(markup.root);
  const uncalled = copies.slice(1);
  const [trees, byShape] = [[] as Tree[], new Map<string, Tree>()];
  const [numbers, paths, used] = [
    new Set<number>(),
    new Map<number, string>(),
    new Set<string | undefined>(),
  ];

  const readNode = (node: TreeNode, path: string, depth: number): TreeNode => {
    const [uid, typeId] = [uidOf(node), typeIdOf(elements.get(node.id)!)];
    if (numbers.has(uid)) fail(`Two nodes have the _uid ${uid}.`, node.id);
    if (depth > LIMITS.nesting)
      fail(`The tree is more than ${formatCount(LIMITS.nesting)} nodes deep.`, node.id, 'too-large');
    numbers.add(uid);
    used.add(node.name);
    const ports = node.ports?.filter(
      (port) => !ADDED.has(port.name) && defaults.get(typeId)?.get(port.name) !== port.value,
    );
    const plain = patched<TreeNode>(node, {
      ports: unlessEmpty(ports),
      label: node.label === typeId ? undefined : node.label,
    });
    if (typeOf(node)?.role !== 'reference')
      return { ...plain, children: node.children.map((child) => readNode(child, path, depth + 1)) };
    // Calls that share a path take their copies in order.
    const inner = pathOf(node.id);
    const at = uncalled.findIndex((copy) => copy.name === node.name && pathOf(copy.id) === inner);
    if (at < 0) fail(`The XML has no copy of the tree "${node.name}" for this call.`, node.id);
    paths.set(numbers.size, inner);
    const step = path && inner.startsWith(`${path}/`) ? inner.slice(path.length + 1) : inner;
    return patched<TreeNode>(plain, {
      name: readTree(uncalled.splice(at, 1)[0]!, depth + 1).name,
      label: step === `${node.name}::${uid}` || step === '' ? undefined : step,
    });
  };

  const names = new Set<string>();
  const readTree = (copy: Tree, depth: number): Tree => {
    const root = readNode(copy.root ?? fail('A <BehaviorTree> is empty.', copy.id), pathOf(copy.id), depth);
    // A substitution rule can make one call's copy differ from the others.
    const shape = JSON.stringify([copy.name, shapeOf(root)]);
    if (!byShape.has(shape)) {
      let own = copy.name;
      for (let count = 2; names.has(own); count++) own = `${copy.name}_${count}`;
      names.add(own);
      byShape.set(shape, { ...copy, name: own, root });
      trees.push(byShape.get(shape)!);
    }
    return byShape.get(shape)!;
  };

  const entry = readTree(main, 1);
  const project: Project = {
    ...createProject(entry.name, btcppNodes.id, [entry, ...trees.filter((tree) => tree !== entry)]),
    entry: entry.name,
    settings: header?.settings,
    tasks: (header?.tasks ?? []).filter((task) => used.has(task.name)),
  };
  const [fault] = shapeFaults(project, [entry], btcppNodes);
  if (fault) fail(fault.message);
  const scopes = scopesIn(project, outlineTree(project, entry, btcppNodes));
  const boards = new Map([...paths].map(([index, path]) => [path, scopes[index]!.prefix]));
  return { project, numbers: [...numbers], boards: new Map([[main.name, ''], ...boards]) };
}
