// Where each of a scene's nodes stands once its trees have been edited, and under which name.
import { nameOf } from '../../../model/node-type.ts';
import type { Id, Tree, TreeNode } from '../../../model/project.ts';
import { beehaveNodes } from '../node-set.ts';
import { joinPath, pathsUpFrom, segmentsOf } from './paths.ts';
import type { Origin } from './read.ts';
import type { NodeSection, GodotScene } from './godot-scene.ts';

/** A node as the file had it. One that another scene makes may have no section. */
export interface Old {
  readonly name: string;
  readonly path: string;
  readonly parent?: Old;
  /** In the file's order. */
  readonly children: Old[];
  readonly written?: NodeSection;
  origin?: Origin;
}

/** A node as the file will have it. */
export interface Placed {
  readonly name: string;
  readonly path: string;
  readonly parent?: Placed;
  children: readonly Placed[];
  /** Missing for a new node. */
  readonly old?: Old;
  /** Missing for one that is part of no tree. */
  readonly node?: TreeNode;
  /** For a tree's top node, the one that was there before. */
  readonly replaces?: Old;
  /** Whether it has other children than before, or the same in another order. */
  isRearranged: boolean;
}

type Unplaced = Pick<Placed, 'old' | 'node' | 'replaces'>;

export const BAD_NAME_CHARACTERS = /[.:@/"%\p{Cc}]/gu;

/** Every node that the file or its trees mention, by path. */
export function oldNodes(scene: GodotScene, origins: readonly Origin[]): Map<string, Old> {
  const nodes = new Map<string, Old>();
  const reach = (path: string): Old => {
    for (const step of nodes.has(path) ? [] : pathsUpFrom(path).toReversed()) {
      if (nodes.has(step)) continue;
      const [written, parent] = [scene.nodes.get(step), nodes.get(joinPath(step, '..'))];
      const old = {
        name: written?.name ?? segmentsOf(step).at(-1)!,
        path: step,
        parent,
        children: [],
        written,
      };
      parent?.children.push(old);
      nodes.set(step, old);
    }
    return nodes.get(path)!;
  };
  for (const path of scene.nodes.keys()) reach(path);
  for (const origin of origins) {
    reach(origin.path).origin = origin;
    for (const name of origin.childNames) reach(joinPath(origin.path, name));
  }
  return nodes;
}

function defaultName(node: TreeNode): string {
  const words = nameOf(node, beehaveNodes);
  return words.replaceAll(/(?:^|[_ ])(.)/gu, (_, letter: string) => letter.toUpperCase());
}

function wantedName({ old, node }: Unplaced): string {
  if (old && (!node || node.label === old.origin?.label)) return old.name;
  return (node!.label || defaultName(node!)).replaceAll(BAD_NAME_CHARACTERS, '_') || 'Node';
}

/** Gives siblings distinct names. Existing nodes keep theirs, and others are numbered as in Godot. */
function namesOf(siblings: readonly Unplaced[], parent: Old | undefined): string[] {
  const wanted = siblings.map(wantedName);
  const stays = siblings.map(({ old }, at) => !!old && old.parent === parent && old.name === wanted[at]);
  const taken = new Set(wanted.filter((_, at) => stays[at]));
  const lastNumbers = new Map<string, number>();
  return wanted.map((name, at) => {
    if (stays[at]) return name;
    const stem = name.replace(/\d{1,9}$/, '');
    let free = name;
    while (taken.has(free)) free = stem + lastNumbers.set(stem, (lastNumbers.get(stem) ?? 1) + 1).get(stem);
    taken.add(free);
    return free;
  });
}

export interface Arrangement {
  readonly oldRoot: Old | undefined;
  readonly olds: ReadonlyMap<Id, Old>;
  /** The tree that each old top node belongs to. */
  readonly tops: ReadonlyMap<Old, Tree>;
  /** For a new file. */
  readonly newRoots: readonly TreeNode[];
}

/** Nodes that are part of no tree keep their parents, and their places among their siblings. */
export function arrange({ oldRoot, olds, tops, newRoots }: Arrangement): Placed {
  const ofNode = (node: TreeNode): Unplaced => ({ node, old: olds.get(node.id) });
  const inPlaceOf = (old: Old): Unplaced => {
    const root = tops.get(old)?.root;
    return root ? { ...ofNode(root), replaces: old } : { old };
  };
  const childrenOf = ({ old, node }: Unplaced): [children: Unplaced[], isRearranged: boolean] => {
    if (!node) return [old?.children.map(inPlaceOf) ?? newRoots.map(ofNode), false];
    const byName = new Map(old?.children.map((child) => [child.name, child]));
    const before = old?.origin?.childNames.map((name) => byName.get(name)!) ?? [];
    const isStep = (child: Old): boolean => !!child.origin && !tops.has(child);
    const [steps, oldSteps] = [node.children.map(ofNode), before.filter(isStep)];
    if (steps.length === oldSteps.length && steps.every((step, at) => step.old === oldSteps[at])) {
      const byOld = new Map(steps.map((step) => [step.old, step]));
      return [old?.children.map((child) => byOld.get(child) ?? inPlaceOf(child)) ?? [], false];
    }
    const [pending, last] = [steps.values(), oldSteps.at(-1)];
    const merged = before.flatMap((child) => {
      if (!isStep(child)) return inPlaceOf(child);
      return child === last ? [...pending] : (pending.next().value ?? []);
    });
    // A tree or a decorator runs its first child, so a first step goes before a Blackboard or a Timer.
    return [[...pending, ...merged], true];
  };
  const place = (unplaced: Unplaced, name: string, parent?: Placed): Placed => {
    const [children, isRearranged] = childrenOf(unplaced);
    const path = parent ? joinPath(parent.path, name) : '.';
    const placed: Placed = { ...unplaced, name, path, parent, children: [], isRearranged };
    const names = namesOf(children, unplaced.old);
    placed.children = children.map((child, at) => place(child, names[at]!, placed));
    return placed;
  };
  if (!oldRoot && newRoots.length !== 1) return place({}, 'Trees');
  const root = oldRoot ? inPlaceOf(oldRoot) : ofNode(newRoots[0]!);
  return place(root, wantedName(root));
}

export function inOrder<Item extends { readonly children: readonly Item[] }>(
  item: Item,
  into: Item[] = [],
): Item[] {
  into.push(item);
  for (const child of item.children) inOrder(child, into);
  return into;
}
