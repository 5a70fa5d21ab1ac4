import type { Argument, ArgumentKind } from './argument.ts';
import type { PortValue } from './ports.ts';
import type { KeyType, Project, Tree, TreeNode } from './project.ts';

export interface Parameter {
  readonly name: string;
  /** The kinds that it accepts, the usual one first. */
  readonly kinds: readonly ArgumentKind[];
  /** What a new argument starts as. */
  readonly initial: Argument;
  /** Says what leaving it out means. A parameter without this is required. */
  readonly whenAbsent?: string;
  /** What a number counts, where its kind decides that. */
  readonly units?: Partial<Record<ArgumentKind, string>>;
  /** Marks text that is an expression over the blackboard, the key that the node writes, or an event's name. */
  readonly holds?: 'expression' | 'writtenKey' | 'event';
  /** The blackboard keys that an expression reads; none if it is faulty. */
  readonly keysRead?: (argument: Argument) => Iterable<string>;
  /** The reason why a value of an accepted kind is still wrong, if it is. */
  readonly check?: (argument: Argument) => string | undefined;
}

export type NodeRole = 'composite' | 'decorator' | 'action' | 'condition' | 'task' | 'reference';

/** What takes the place of a node that cannot be simulated. */
export interface StandIn {
  /** The name under which the project keeps its behaviour. Without one, the user has nothing to choose. */
  readonly task?: string;
  /** What the user must choose before the tree can run. Without this, the default stub will do. */
  readonly needs?: 'stub' | 'actsLike';
  /** What the simulation does in place of the real thing. */
  readonly note?: string;
}

/** What an engine's users call the parts of a node. `port` stands inside a phrase, and the others by themselves. */
export type Words = Readonly<Record<'task' | 'label' | 'port' | 'ports', string>>;

/** All that the palette, the inspector, validation and the docs know about a kind of node. */
export interface NodeType {
  readonly type: string;
  readonly title: string;
  readonly description: string;
  /** The palette's heading for it. */
  readonly group: string;
  /** What other tools call it. A search treats these like its title. */
  readonly aliases?: readonly string[];
  /** What code calls it, in its own engine or in tutorials. Only the whole of such a name is as good as its title. */
  readonly classNames?: readonly string[];
  /** Other words that people search for. */
  readonly synonyms?: readonly string[];
  /** A `task` calls the user's code and a `reference` runs another tree; both use the node's `name`. */
  readonly role: NodeRole;
  /** Stands for any composite or decorator of the user's own, by the node's `name`. It runs only once told what to act like. */
  readonly custom?: true;
  /** One of the app's icon names. Without it, the role's icon is used. */
  readonly icon?: string;
  readonly children: { readonly min: number; readonly max: number };
  /** Why it would end without running a child, for explanations: "its time was up". */
  readonly ownReason?: string;
  /** Why a loop ends with the very result on which it goes round again: "its tries ran out". */
  readonly limitReason?: { readonly succeeded?: string; readonly failed?: string };
  /** It goes on from the child that it had got to, and ticks no earlier one: while it runs, or also when it starts again. */
  readonly resumes?: 'running' | 'always';
  /** For a plain sequence or fallback: the type that differs only in starting from its first child on every tick. */
  readonly reactiveType?: string;
  /** A plain sequence is `and`, a plain fallback `or` and an inverter `not`. The checks follow conditions through these. */
  readonly logic?: 'and' | 'or' | 'not';
  /** It is the usual way to cut a running child short, so the checks do not warn of long actions below it. */
  readonly interrupts?: true;
  /** Its values make a statement, such as `hp = 100`, which says more than its title does. */
  readonly isStatement?: true;
  /** Its arguments as words that carry on from its title, as in "For each spot in spots". */
  readonly phrase?: (values: readonly string[]) => string;
  /** Of its children from this position on, it picks one. */
  readonly choosesFrom?: number;
  /** What its expressions must give: that type, or a value for the key that it writes. */
  readonly expects?: KeyType | 'key';
  /** What each child is for, where that depends on its position. */
  readonly childRoles?: readonly string[];
  readonly parameters: readonly Parameter[];
  /**
   * Any number of further arguments. With `perChild`, the n-th of them belongs to the n-th child and moves with it,
   * and `mayLack` says how many of the last children may go without: any number, if it is absent.
   */
  readonly rest?: Parameter & { readonly perChild?: true; readonly mayLack?: number };
  readonly words?: Words;
  /** Whether the palette has it, where that depends on the project's settings. */
  readonly isOffered?: (project: Project) => boolean;
  /** Undefined if this node is simulated as its engine runs it. */
  standIn?(project: Project, dialect: NodeSet, node: TreeNode): StandIn | undefined;
  /** What a card says of the node's values, if a plain list of them would read badly. */
  summaryOf?(project: Project, dialect: NodeSet, node: TreeNode): string;
  /** The blackboard keys that the node's ports name. */
  keysOf?(
    dialect: NodeSet,
    node: TreeNode,
    settings?: Project['settings'],
  ): readonly (readonly [key: string, access: 'read' | 'write'])[];
  /** The ports that a new node needs before it can run. Each call gives the same objects, which tells them from typed ones. */
  startingPorts?(project: Project): readonly PortValue[] | undefined;
  /** For a reference with a blackboard of its own: the ports that make it share its caller's. */
  sharingPorts?(project: Project): readonly PortValue[];
}

/** The part of a dialect that a game needs. */
export interface NodeSet<Type extends NodeType = NodeType> {
  readonly id: string;
  readonly title: string;
  readonly nodeTypes: ReadonlyMap<string, Type>;
  /** The tree that runs when the project names none. It is matched in any letter case. */
  readonly defaultEntry: string;
  /**
   * The host program may load more trees and choose among them. So a missing tree or an unnamed entry is only
   * a warning, and the default entry is a project's only tree, with `defaultEntry` just a name for a new one.
   */
  readonly openEnded?: true;
  /** For an open-ended project with several trees and no entry: the one to start from, if any stands out. */
  likelyEntry?(project: Project): Tree | undefined;
  /** The name itself if the engine loads a tree so named, and otherwise a like one that it does. */
  loadableTreeName?(project: Project, wanted: string): string;
  /** The port in which a child of a random composite holds its own weight. */
  readonly weightPort?: string;
}

export function parameterAt(type: NodeType, position: number): Parameter | undefined {
  return type.parameters[position] ?? type.rest;
}

/** The node's arguments, less those that belong to disabled children. */
export function enabledArguments({ args, children }: TreeNode, type: NodeType): readonly Argument[] {
  return type.rest?.perChild
    ? args.filter((_, at) => !children[at - type.parameters.length]?.disabled)
    : args;
}

export function roleOf(node: TreeNode, dialect: NodeSet): NodeRole | undefined {
  return dialect.nodeTypes.get(node.type)?.role;
}

/** Whether the node's `name` is that of something in the user's own code. */
export function isUsersOwn(type: NodeType | undefined): boolean {
  return type?.role === 'task' || !!type?.custom;
}

export function typeWithRole<Type extends NodeType>(
  dialect: NodeSet<Type>,
  role: 'task' | 'reference',
): Type {
  const found = [...dialect.nodeTypes.values()].find((type) => type.role === role);
  if (!found) throw new Error(`The ${dialect.id} dialect has no ${role} node.`);
  return found;
}

/** What the node is, ignoring its label: the task's or tree's name, or its type's title. */
export function nameOf(node: TreeNode, dialect: NodeSet): string {
  return node.name || (dialect.nodeTypes.get(node.type)?.title ?? node.type);
}

/** What the node is called on screen and in messages. */
export function titleOf(node: TreeNode, dialect: NodeSet): string {
  return node.label || nameOf(node, dialect);
}
