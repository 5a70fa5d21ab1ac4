import type { Base } from '../../../model/dialect.ts';
import { type Header, isSameData, tasksByName } from '../../../model/header.ts';
import { branchNodes } from '../../../model/lookup.ts';
import { isUsersOwn } from '../../../model/node-type.ts';
import type { TaskDeclaration, Tree, TreeNode } from '../../../model/project.ts';
import { btcppNodes } from '../node-set.ts';
import { versionOf } from '../version.ts';
import { XML_NAME, attributeOf } from './markup.ts';
import { KIND_TAGS, isExplicit } from './models.ts';
import { Printer, type Wanted, unchanged } from './print.ts';
import { type ReadXml, canBeTag, readBase, takesId, typeIdOf } from './read.ts';
import { impliedVersion, statedVersion } from './versions.ts';
import { wantedModel, wantedModels, withAttributes } from './write-models.ts';

const BLANK: Base = {
  text: '<?xml version="1.0" encoding="UTF-8"?>\n<root BTCPP_format="4">\n</root>\n',
  ids: [],
};

type Tasks = ReadonlyMap<string, TaskDeclaration>;

const isOwn = (node: TreeNode): boolean => isUsersOwn(btcppNodes.nodeTypes.get(node.type));

const nodesIn = (trees: readonly Tree[]): TreeNode[] =>
  trees.flatMap(({ root }) => (root ? branchNodes(root) : []));

/** Gives each node its element. A node keeps its form, and a new one takes that of the file. */
class NodeWriter {
  readonly #old: ReadXml;
  readonly #oldNodes: ReadonlyMap<string, TreeNode>;
  readonly #wereUnderReactive: ReadonlySet<string>;
  readonly #before: Tasks;
  readonly #after: Tasks;
  readonly #prefersExplicit: boolean;
  /** The IDs that have been written as `<Condition ID>`. */
  readonly conditions = new Set<string | undefined>();
  /** The IDs that were written so, and now have a use that is not. */
  readonly formerConditions = new Set<string | undefined>();

  constructor(old: ReadXml, before: Tasks, after: Tasks) {
    const nodes = nodesIn(old.trees);
    const own = nodes.filter(isOwn);
    this.#old = old;
    this.#oldNodes = new Map(nodes.map((node) => [node.id, node]));
    this.#wereUnderReactive = new Set(
      nodes.flatMap(({ type, children }) =>
        type === 'ReactiveSequence' ? children.map(({ id }) => id) : [],
      ),
    );
    this.#before = before;
    this.#after = after;
    this.#prefersExplicit =
      own.filter(({ id }) => isExplicit(old.elements.get(id)!.tag)).length > own.length / 2;
  }

  #tagOf(node: TreeNode, parent: TreeNode | undefined): string {
    const { id, type, name = '', children } = node;
    const [was, old] = [this.#old.elements.get(id), this.#oldNodes.get(id)];
    // Since 4.7 the library cannot load an explicit form directly under a ReactiveSequence.
    const needsCompact = parent?.type === 'ReactiveSequence' && !this.#wereUnderReactive.has(id);
    if (!isOwn(node)) return was && typeIdOf(was) === type && !needsCompact ? was.tag : type;
    const kind = this.#after.get(name)?.kind;
    const wasExplicit = was && isExplicit(was.tag);
    const isSame = was && typeIdOf(was) === node.name && this.#before.get(name)?.kind === kind;
    // In compact form, a parent without children would be read as a leaf.
    const isBare = type !== 'Action' && children.length === 0 && !kind;
    if (isSame && (wasExplicit ? old?.type === type && !needsCompact : !isBare || old?.children.length === 0))
      return was.tag;
    const likesExplicit = !needsCompact && (was ? wasExplicit : this.#prefersExplicit);
    if (!likesExplicit && !isBare && canBeTag(name)) return name;
    const isCondition = kind ? kind === 'condition' : was?.tag === KIND_TAGS.condition;
    return type === 'Action' && isCondition ? KIND_TAGS.condition : type;
  }

  wanted(node: TreeNode, parent?: TreeNode): Wanted {
    const was = this.#old.elements.get(node.id);
    const tag = this.#tagOf(node, parent);
    const attributes = new Map<string, string>();
    const setField = (name: string, value: string | undefined): void => {
      if (value || attributeOf(was, name) === '') attributes.set(name, value ?? '');
    };
    if (takesId(tag)) setField('ID', isOwn(node) || !isExplicit(tag) ? node.name : node.type);
    setField('name', node.label);
    for (const { name, value } of node.ports ?? [])
      if (XML_NAME.test(name) && !attributes.has(name)) attributes.set(name, value);
    setField('_description', node.comment);
    if (tag === KIND_TAGS.condition) this.conditions.add(node.name);
    else if (was?.tag === KIND_TAGS.condition && tag === typeIdOf(was)) this.formerConditions.add(tag);
    const children = node.children.map((child) => this.wanted(child, node));
    return { was, tag, attributes, children, disabled: node.disabled };
  }
}

/** The changed declarations that need an entry in the model, which those that their uses imply do not. */
function newModels(
  before: Tasks,
  after: Tasks,
  nodes: readonly TreeNode[],
  writer: NodeWriter,
): TaskDeclaration[] {
  const changed = [...after.values()].filter(
    (task) =>
      !isSameData(task, before.get(task.name)) || (!task.ports && writer.formerConditions.has(task.name)),
  );
  return changed.flatMap((task) => {
    if (task.ports) return task;
    const uses = nodes.filter(({ name }) => name === task.name);
    const isImplied =
      task.kind === 'condition'
        ? writer.conditions.has(task.name)
        : task.kind === 'action' && uses.length > 0;
    if (isImplied && !task.description) return [];
    // An entry lists all of a node's ports, and nothing says which way these go.
    const names = new Set(uses.flatMap(({ ports = [] }) => ports.map(({ name }) => name)));
    const ports = [...names]
      .filter((name) => !name.startsWith('_'))
      .map((name) => ({ name, direction: 'inout' as const }));
    return { ...task, ports };
  });
}

function rootAttributes(
  old: ReadXml,
  said: Header,
  header: Header,
  trees: readonly Tree[],
): Map<string, string> {
  const { root } = old.markup;
  const [version, implied] = [versionOf(header), impliedVersion(trees)];
  const wouldDrift = !statedVersion(root) && implied !== version && implied !== impliedVersion(old.trees);
  const oldEntry =
    header.entry === said.entry ? old.trees.find(({ name }) => name === said.entry) : undefined;
  const hasNamesake = trees.some(({ name }) => name === header.entry);
  const entry = (!hasNamesake && trees.find(({ id }) => id === oldEntry?.id)?.name) || header.entry;
  return withAttributes(root, {
    ...((version !== versionOf(said) || wouldDrift) && { BTCPP_format: String(version) }),
    ...(entry !== said.entry && { main_tree_to_execute: entry }),
  });
}

/** Writes the trees and the header, reusing all of the base's text that still holds. */
export function writeXml(trees: readonly Tree[], base: Base = BLANK, wantedHeader?: Header): string {
  const old = readBase(base);
  const said = base.header ?? old.header!;
  const header = wantedHeader ?? said;
  const [before, after] = [tasksByName(said), tasksByName(header)];
  const writer = new NodeWriter(old, before, after);
  const { root } = old.markup;

  const definitions = trees.map(({ id, name, root: top }): Wanted => {
    const was = old.elements.get(id);
    return {
      was,
      tag: 'BehaviorTree',
      attributes: withAttributes(was, { ID: name }),
      children: top ? [writer.wanted(top)] : [],
    };
  });
  const unplaced = new Set(newModels(before, after, nodesIn(trees), writer));
  // Version 4 loads a tree without an ID only if nothing stands beside it.
  const was = definitions[0]?.was;
  if (
    was &&
    !attributeOf(was, 'ID') &&
    trees.length === 1 &&
    trees[0]!.name === btcppNodes.defaultEntry &&
    header.entry === said.entry &&
    versionOf(header) === versionOf(said) &&
    unplaced.size === 0
  )
    definitions[0] = { ...definitions[0]!, attributes: withAttributes(was, {}) };
  const rest = root.children.map((child) =>
    child.tag === 'TreeNodesModel' ? wantedModels(child, before, after, unplaced) : unchanged(child),
  );

  // Trees take the places of the old ones, in their own order. New ones follow the last.
  const kept = new Set(definitions.map(({ was }) => was));
  const lastTree = rest.findLastIndex(({ tag }) => tag === 'BehaviorTree');
  const model = rest.find(({ tag }) => tag === 'TreeNodesModel');
  const end = lastTree >= 0 ? lastTree + 1 : model ? rest.indexOf(model) : rest.length;
  const pending = definitions.values();
  const children = [
    ...rest.slice(0, end).flatMap((child) => {
      if (child.tag !== 'BehaviorTree') return child;
      return kept.has(child.was) ? pending.next().value! : [];
    }),
    ...pending,
    ...rest.slice(end),
  ];
  if (unplaced.size > 0) {
    const entries = [...(model?.children ?? []), ...[...unplaced].map((task) => wantedModel(task))];
    const grown = { tag: 'TreeNodesModel', attributes: new Map(), ...model, children: entries };
    children[model ? children.indexOf(model) : children.length] = grown;
  }

  const attributes = rootAttributes(old, said, header, trees);
  const printer = new Printer(
    { was: root, tag: root.tag, attributes, children },
    /\r\n?|\n/.exec(base.text)?.[0] ?? '\n',
  );
  return old.markup.before + printer.print() + old.markup.after;
}
