// One version of a project, in the form that is matched and compared.
import { type Argument, formatArgument } from '../../model/argument.ts';
import type { Dialect } from '../../model/dialect.ts';
import { allNodes, branchNodes } from '../../model/lookup.ts';
import { type NodeSet, type NodeType, roleOf } from '../../model/node-type.ts';
import { type PortValue, portValue } from '../../model/ports.ts';
import type { Project, Tree, TreeNode } from '../../model/project.ts';

/** A node, or a tree, whose only child is then its root. Each number is equal where what it stands for is. */
export interface Entry {
  readonly node: TreeNode;
  readonly tree: Tree;
  /** Its type, and the task or tree that it names. */
  readonly kind: number;
  /** Its kind and values. */
  readonly meaning: number;
  /** Its meaning and all that is below it. */
  readonly body: number;
  /** Its body, label and comment, and whether it is disabled. */
  readonly shape: number;
  /** Its shape and weight. */
  readonly key: number;
  readonly label: string | undefined;
  /** The weight, case or score that it has among its siblings. */
  readonly weight: string | undefined;
  readonly size: number;
  readonly position: number;
  readonly children: readonly Entry[];
  parent?: Entry;
  partner?: Entry;
  /** For a reference to a tree that the other version lacks: that tree, whose root is this entry's child. */
  readonly holds?: Tree;
  /** For a branch whose partner is a reference to a tree with the same content, and for all below it. */
  isCopy?: true;
}

export interface Version {
  readonly project: Project;
  /** The trees that no reference holds. */
  readonly tops: readonly Entry[];
  /** The nodes, parents first. */
  readonly all: readonly Entry[];
  readonly roots: ReadonlyMap<string, Entry>;
}

/** Spells names alike in both versions, so that a rename leaves its uses unchanged. */
export interface Spelling {
  name(node: TreeNode): string | undefined;
  text(text: string, tree?: Tree): string;
}

export function ownArguments({ args }: TreeNode, type: NodeType | undefined): readonly Argument[] {
  return type?.rest?.perChild ? args.slice(0, type.parameters.length) : args;
}

export function ownPorts(
  { ports = [] }: TreeNode,
  dialect: NodeSet & Pick<Dialect, 'isMadeUp'>,
): PortValue[] {
  return ports.filter(({ name, value }) => name !== dialect.weightPort && !dialect.isMadeUp?.(value));
}

/** Godot and Groot name each node after its type, and Godot numbers the copies. That is no label. */
function labelOf({ label, name, type: id }: TreeNode, type: NodeType | undefined): string | undefined {
  if (!label) return undefined;
  const plain = (text = ''): string => text.replaceAll(/[\s_]/g, '').toLowerCase();
  const usual = [name, id, type?.title, ...(type?.classNames ?? [])].map(plain);
  return [label, label.replace(/\d{1,4}$/, '')].some((one) => one && usual.includes(plain(one)))
    ? undefined
    : label;
}

export function commentOf({ comment = '' }: TreeNode): string {
  return comment.replaceAll(/\r\n?/g, '\n').trim();
}

export function referredNames(project: Project, dialect: NodeSet): Set<string | undefined> {
  return new Set(
    allNodes(project).flatMap(({ node }) => (roleOf(node, dialect) === 'reference' ? [node.name] : [])),
  );
}

/** Each `held` tree goes below the first reference to it, so that extracting a branch looks like wrapping it. */
export function survey(
  project: Project,
  dialect: Dialect,
  numbers: Map<string, number>,
  spelling: Spelling,
  held: readonly Tree[] = [],
): Version {
  const numberOf = (text: string): number => numbers.get(text) ?? numbers.set(text, numbers.size).size - 1;
  const waiting = new Map(held.map((tree) => [tree.name, tree]));
  const [roots, placed] = [new Map<string, Entry>(), new Set<Tree | undefined>()];

  function visit(node: TreeNode, tree: Tree, position: number, share?: Argument, isHeld = false): Entry {
    const type = dialect.nodeTypes.get(node.type);
    const holds = type?.role === 'reference' && !isHeld ? waiting.get(node.name ?? '') : undefined;
    if (holds) waiting.delete(holds.name);
    placed.add(holds);
    const args = ownArguments(node, type);
    const children = holds?.root
      ? [visit(holds.root, holds, 0, undefined, true)]
      : node.children.map((child, at) => visit(child, tree, at, node.args[args.length + at], isHeld));
    const weight =
      share === undefined ? portValue(node.ports, dialect.weightPort ?? '') : formatArgument(share);
    const ports = ownPorts(node, dialect).map(({ name, value }) => JSON.stringify([name, value]));
    const values = [...args.map((one) => JSON.stringify(one)), ...ports];
    const spelt = values.map((value) => spelling.text(value, tree));
    const kind = numberOf(JSON.stringify([node.type, spelling.name(node)]));
    const meaning = numberOf(
      `m${kind} ${spelt.slice(0, args.length).join()} ${spelt.slice(args.length).toSorted().join()}`,
    );
    const body = numberOf(`b${meaning} ${children.map(({ key }) => key).join()}`);
    const label = labelOf(node, type);
    const shape = numberOf(`s${body} ${node.disabled} ${JSON.stringify([label, commentOf(node)])}`);
    const key = weight === undefined ? shape : numberOf(`k${shape} ${spelling.text(weight, tree)}`);
    const size = children.reduce((sum, child) => sum + child.size, 1);
    const entry: Entry = {
      node,
      tree,
      kind,
      meaning,
      body,
      shape,
      key,
      label,
      weight,
      size,
      position,
      children,
      holds,
      parent: undefined,
      partner: undefined,
      isCopy: undefined,
    };
    for (const child of children) child.parent = entry;
    if (node === tree.root) roots.set(tree.name, entry);
    return entry;
  }

  const topOf = (tree: Tree, isHeld: boolean): Entry =>
    visit(
      { id: tree.id, type: '', args: [], children: tree.root ? [tree.root] : [] },
      tree,
      0,
      undefined,
      isHeld,
    );
  const loners = new Set(held);
  const free = project.trees.filter((tree) => !loners.has(tree)).map((tree) => topOf(tree, false));
  const tops = [...free, ...held.filter((tree) => !placed.has(tree)).map((tree) => topOf(tree, true))];
  return { project, tops, roots, all: tops.flatMap((top) => branchNodes(top).slice(1)) };
}

export function isFree({ partner, isCopy }: Entry): boolean {
  return !partner && !isCopy;
}
