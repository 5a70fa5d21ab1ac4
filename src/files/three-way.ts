// Combines two sets of changes that were made to the same document.
import type { Argument } from '../model/argument.ts';
import type { Dialect } from '../model/dialect.ts';
import { pruneLayout } from '../model/edits/layout.ts';
import { childWeights, hasShares } from '../model/edits/weights.ts';
import { isSameData } from '../model/header.ts';
import { isRecord } from '../model/json/header.ts';
import { nameOfEntry } from '../model/json/named-lists.ts';
import type { Id, Project, Tree, TreeNode } from '../model/project.ts';
import type { Document } from './document.ts';
import { Clash, mergeScripts } from './merge-scripts.ts';

type Item = Readonly<Record<string, unknown>>;

/** The lists that merge item by item, and the field that identifies an item, with a stub's `node`. Any other list is one value. */
const LIST_KEYS: Readonly<Record<string, string>> = {
  trees: 'id',
  absent: 'id',
  root: 'id',
  loose: 'id',
  children: 'id',
  nodes: 'id',
  notes: 'id',
  tasks: 'name',
  scenarios: 'name',
  rules: 'name',
  ports: 'name',
  settings: 'name',
  characters: 'name',
  waypoints: 'name',
  behaviours: 'task',
  blackboard: 'key',
  locals: 'key',
};

/** The keys in the order of the side that reordered them, with the other's new ones after their neighbours. */
function mergeOrder(
  base: readonly unknown[],
  ours: readonly unknown[],
  theirs: readonly unknown[],
): unknown[] {
  const [inBase, inOurs, inTheirs] = [new Set(base), new Set(ours), new Set(theirs)];
  const orderOf = (keys: readonly unknown[]): string =>
    JSON.stringify(keys.filter((key) => inBase.has(key) && inOurs.has(key) && inTheirs.has(key)));
  const isOursReordered = orderOf(ours) !== orderOf(base);
  if (isOursReordered && ![orderOf(base), orderOf(ours)].includes(orderOf(theirs))) throw new Clash();
  const [order, other, known] = isOursReordered ? [[...ours], theirs, inOurs] : [[...theirs], ours, inTheirs];
  other.forEach((key, position) => {
    if (!known.has(key)) order.splice(position && order.indexOf(other[position - 1]) + 1, 0, key);
  });
  return order;
}

function mergeList(sides: readonly (readonly Item[])[], list: string): unknown[] {
  const keyOf = (item: Item): unknown =>
    list === 'behaviours' ? nameOfEntry(list, item) : item[LIST_KEYS[list]!];
  const [base, ours, theirs] = sides.map((items) => new Map(items.map((item) => [keyOf(item), item])));
  return mergeOrder([...base!.keys()], [...ours!.keys()], [...theirs!.keys()])
    .map((key) => merge(base!.get(key), ours!.get(key), theirs!.get(key), list))
    .filter((item) => item !== undefined);
}

/** `field` is the name that the values have in their owner. */
function merge(base: unknown, ours: unknown, theirs: unknown, field = ''): unknown {
  if (ours === base) return theirs;
  if (theirs === base) return ours;
  const sides = [base, ours, theirs];
  if (sides.every(Array.isArray) && Object.hasOwn(LIST_KEYS, field)) return mergeList(sides, field);
  // A blackboard value is the user's own data, which has no parts that could be merged.
  // Nor do the fields of one kind of behaviour suit another.
  if (
    sides.every(isRecord) &&
    field !== 'value' &&
    (field !== 'behaviours' || sides[1]!.kind === sides[2]!.kind)
  ) {
    const names = new Set(sides.flatMap((side) => Object.keys(side)));
    const merged = [...names].map((name) => [
      name,
      merge(sides[0]![name], sides[1]![name], sides[2]![name], name),
    ]);
    return Object.fromEntries(merged.filter(([, value]) => value !== undefined));
  }
  if (isSameData(ours, base) || isSameData(ours, theirs)) return theirs;
  if (isSameData(theirs, base)) return ours;
  throw new Clash();
}

/** `value` is the child's case or score, which must stay with it however the children are merged. */
type Links = readonly { readonly id: Id; readonly value?: Argument }[];
type FlatNode = Omit<TreeNode, 'children'> & { readonly children: Links };

/** A project whose nodes are in one list, so that moving a node and changing it are separate changes. */
interface FlatProject extends Omit<Project, 'trees'> {
  readonly trees: readonly (Omit<Tree, 'root' | 'loose'> & { readonly root: Links; readonly loose: Links })[];
  readonly nodes: readonly FlatNode[];
}

const fixedCount = ({ type }: Pick<TreeNode, 'type'>, dialect: Dialect): number =>
  dialect.nodeTypes.get(type)?.parameters.length ?? 0;

function flatten(project: Project, dialect: Dialect): FlatProject {
  const nodes: FlatNode[] = [];
  const link = (node: TreeNode): { id: Id } => {
    const values = hasShares(node, dialect) ? undefined : childWeights(node, dialect);
    const children = node.children.map((child) => ({ ...link(child), value: values?.get(child.id)?.value }));
    const args = values?.size ? node.args.toSpliced(fixedCount(node, dialect), values.size) : node.args;
    nodes.push({ ...node, args, children });
    return { id: node.id };
  };
  const trees = project.trees.map((tree) => ({
    ...tree,
    root: tree.root ? [link(tree.root)] : [],
    loose: tree.loose.map(link),
  }));
  // Sorted, because the order of this list means nothing and must not clash.
  return { ...project, trees, nodes: nodes.sort((one, other) => (one.id < other.id ? -1 : 1)) };
}

function unflatten({ nodes, trees, ...rest }: FlatProject, dialect: Dialect): Project {
  const unplaced = new Map(nodes.map((node) => [node.id, node]));
  const place = ({ id }: Links[number]): TreeNode => {
    const node = unplaced.get(id);
    if (!node) throw new Clash();
    unplaced.delete(id);
    const values = node.children.flatMap(({ value }) => value ?? []);
    if (node.children.slice(values.length).some(({ value }) => value !== undefined)) throw new Clash();
    const args = values.length > 0 ? node.args.toSpliced(fixedCount(node, dialect), 0, ...values) : node.args;
    return { ...node, args, children: node.children.map(place) };
  };
  const built = trees.map(({ locals, ...tree }) => ({
    ...tree,
    ...(locals && locals.length > 0 && { locals }),
    root: tree.root.map(place)[0] ?? null,
    loose: tree.loose.map(place),
  }));
  const hasTwoRoots = trees.some(({ root }) => root.length > 1);
  const hasSameNames = new Set(trees.map(({ name }) => name)).size < trees.length;
  if (unplaced.size > 0 || hasTwoRoots || hasSameNames) throw new Clash();
  return { ...rest, trees: built };
}

/** `theirs` with the changes that lead from `base` to `ours`. Undefined if both changed the same thing. */
export function mergeDocuments(
  base: Document,
  ours: Document,
  theirs: Document,
  dialect: Dialect,
): Document | undefined {
  if (theirs === base) return ours;
  try {
    const flat = merge(
      flatten(base.project, dialect),
      flatten(ours.project, dialect),
      flatten(theirs.project, dialect),
    );
    const project = pruneLayout(unflatten(flat as FlatProject, dialect));
    return sharing(theirs, mergeScripts([base, ours, theirs], project, dialect));
  } catch (error) {
    if (error instanceof Clash) return undefined;
    throw error;
  }
}

/** `next`, but with the very objects of `old` wherever the two are equal, so that what is cached on them holds. */
export function sharing<Value>(old: unknown, next: Value): Value {
  if (old === next || !old || !next || typeof old !== 'object' || typeof next !== 'object') return next;
  if (Array.isArray(old) !== Array.isArray(next)) return next;
  const before = new Map(Object.entries(old).filter(([, value]) => value !== undefined));
  const entries = Object.entries(next)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]): [string, unknown] => [name, sharing(before.get(name), value)]);
  if (entries.length === before.size && entries.every(([name, value]) => value === before.get(name)))
    return old as Value;
  return (Array.isArray(next) ? entries.map(([, value]) => value) : Object.fromEntries(entries)) as Value;
}
