import type { Argument } from '../../../model/argument.ts';
import type { Id, Tree, TreeNode } from '../../../model/project.ts';
import { coreNodes } from '../node-set.ts';
import type { OldNode, Original } from './original.ts';
import type { Meaning } from './read.ts';
import { readRemark, writeRemark } from './remarks.ts';
import { areSameArguments } from './spelling.ts';

/** A definition or a node that is to be written. */
export interface Item {
  /** Its place in reading order. */
  readonly index: number;
  readonly parent: Item | undefined;
  readonly childCount: number;
  readonly meaning: Meaning;
  /** How many disabled nodes there are from the root down to it. */
  readonly marks: number;
  /** Its weight in a `random`, if it is disabled. Panda must not find that among the others. */
  readonly weight: Argument | undefined;
  /** Its trailing comment, or nothing. */
  readonly remark: string;
  readonly old: OldNode | undefined;
  /** Whether its old word and arguments are still correct. */
  readonly sameMeaning: boolean;
  /** Whether it has the ancestors that it had. */
  readonly sameAncestors: boolean;
}

function hasWeights({ type }: Meaning): boolean {
  return !!coreNodes.nodeTypes.get(type)?.rest?.perChild;
}

function stillMeans({ meaning: was, phrase }: OldNode, now: Meaning, children: readonly TreeNode[]): boolean {
  const enabled = children.filter(({ disabled }) => !disabled).length;
  if (phrase.ignoredWord && enabled < phrase.type.children.min) return false;
  const args = hasWeights(was) ? was.args.slice(0, enabled) : was.args;
  return was.type === now.type && was.name === now.name && areSameArguments(args, now.args);
}

/** The comment that ends the node's old line, as it would be written afresh. */
export function oldRemark({ phrase: { remark } }: OldNode): string {
  return remark ? writeRemark(readRemark(remark.text)) : '';
}

/** The trees in reading order, each item matched with the text that it had. */
export function itemsOf(trees: readonly Tree[], original: Original): Item[] {
  const items: Item[] = [];
  const oldOf = (id: Id, parent?: Item): OldNode | undefined => {
    const old = original.nodes.get(id);
    return !old?.parent === !parent ? old : undefined;
  };
  const add = (node: TreeNode, parent?: Item, weight?: Argument): void => {
    const { type, name, args, children } = node;
    const weighted = hasWeights(node);
    const meaning = { type, name, args: weighted ? args.filter((_, at) => !children[at]?.disabled) : args };
    const old = oldOf(node.id, parent);
    const item: Item = {
      index: items.length,
      parent,
      childCount: children.length,
      meaning,
      marks: (parent?.marks ?? 0) + Number(!!node.disabled),
      weight,
      // A tree has no comment of its own, so the one on its line stays.
      remark: old && !parent ? oldRemark(old) : writeRemark(node),
      old,
      sameMeaning: !!old && stillMeans(old, meaning, children),
      sameAncestors: !!old && (!parent || (parent.sameAncestors && parent.old === old.parent)),
    };
    items.push(item);
    children.forEach((child, at) => add(child, item, weighted && child.disabled ? args[at] : undefined));
  };
  for (const { id, name, root } of trees)
    add({ id, type: 'tree', name, args: [], children: root ? [root] : [] });
  return items;
}
