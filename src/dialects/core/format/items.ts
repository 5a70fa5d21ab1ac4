import type { Argument } from '../../../model/argument.ts';
import { enabledArguments } from '../../../model/node-type.ts';
import type { Id, Tree, TreeNode } from '../../../model/project.ts';
import { coreNodes } from '../node-set.ts';
import type { OldNode, Original } from './original.ts';
import type { Meaning } from './read.ts';
import { readRemark, writeRemark } from './remarks.ts';
import { areSameArguments, isSameArgument, spellDeclarations } from './spelling.ts';
import { CHILD_WORDS } from './words.ts';

/** A definition or a node that is to be written. */
export interface Item {
  /** Its place in reading order. */
  readonly index: number;
  readonly parent: Item | undefined;
  readonly childCount: number;
  readonly meaning: Meaning;
  /** How many disabled nodes there are from the root down to it. */
  readonly marks: number;
  /** Its case or score, or its weight in a `random` if it is disabled: Panda must not find that among the others. */
  readonly weight: Argument | undefined;
  /** The word before that, if it is a case or a score. */
  readonly childWord: string | undefined;
  /** A definition's parameters and locals, as they would be written afresh. */
  readonly declarations: string;
  /** Its trailing comment, or nothing. */
  readonly remark: string;
  readonly old: OldNode | undefined;
  /** Whether its old word and arguments are still correct. */
  readonly sameMeaning: boolean;
  /** Whether it has the ancestors that it had. */
  readonly sameAncestors: boolean;
}

function stillMeans({ meaning: was, phrase }: OldNode, now: Meaning, children: readonly TreeNode[]): boolean {
  const enabled = children.filter(({ disabled }) => !disabled).length;
  if (phrase.ignoredWord && enabled < phrase.type.children.min) return false;
  const args =
    phrase.type.rest?.perChild && !CHILD_WORDS.has(was.type) ? was.args.slice(0, enabled) : was.args;
  return was.type === now.type && was.name === now.name && areSameArguments(args, now.args);
}

/** The comment that ends the node's old line, as it would be written afresh. */
export function oldRemark({ phrase: { remark } }: OldNode): string {
  return remark ? writeRemark(readRemark(remark.text)) : '';
}

export function hasSameWeight({ old, weight, childWord }: Item): boolean {
  return (
    isSameArgument(weight, old?.phrase.weight) && childWord === old?.phrase.childWord?.text.toLowerCase()
  );
}

export function hasSameDeclarations({ old, declarations }: Item): boolean {
  return declarations === spellDeclarations(old?.phrase.declared?.declarations);
}

/** Whether the item's old text, from its marks to the end of its phrase, is still correct. */
export function readsAsBefore(item: Item): boolean {
  return (
    item.sameMeaning &&
    item.marks === item.old!.phrase.marks &&
    hasSameWeight(item) &&
    hasSameDeclarations(item)
  );
}

/**
 * The arguments on the node's own line, and those beside each child. Cases and scores stand beside the children,
 * unless the text listed them with the node or there are too many.
 */
function placeArguments(node: TreeNode, old?: OldNode): [own: readonly Argument[], (Argument | undefined)[]] {
  const { args, children } = node;
  const type = coreNodes.nodeTypes.get(node.type);
  if (!type?.rest?.perChild) return [args, []];
  const fixed = type.parameters.length;
  const wasListed = old?.meaning.type === node.type && old.meaning.args.length > fixed;
  if (CHILD_WORDS.has(node.type) && !wasListed && args.length <= fixed + children.length)
    return [args.slice(0, fixed), args.slice(fixed)];
  return [enabledArguments(node, type), children.map(({ disabled }, at) => disabled && args[fixed + at])];
}

/** The trees in reading order, each item matched with the text that it had. */
export function itemsOf(trees: readonly Tree[], original: Original): Item[] {
  const items: Item[] = [];
  const oldOf = (id: Id, parent?: Item): OldNode | undefined => {
    const old = original.nodes.get(id);
    return !old?.parent === !parent ? old : undefined;
  };
  const add = (node: TreeNode, parent?: Item, weight?: Argument, declarations = ''): void => {
    const { type, name, children } = node;
    const old = oldOf(node.id, parent);
    const [args, besideChildren] = placeArguments(node, old);
    const meaning = { type, name, args };
    const item: Item = {
      index: items.length,
      parent,
      childCount: children.length,
      meaning,
      marks: (parent?.marks ?? 0) + Number(!!node.disabled),
      weight,
      childWord: weight === undefined ? undefined : CHILD_WORDS.get(parent!.meaning.type),
      declarations,
      // A tree has no comment of its own, so the one on its line stays.
      remark: old && !parent ? oldRemark(old) : writeRemark(node),
      old,
      sameMeaning: !!old && stillMeans(old, meaning, children),
      sameAncestors: !!old && (!parent || (parent.sameAncestors && parent.old === old.parent)),
    };
    items.push(item);
    children.forEach((child, at) => add(child, item, besideChildren[at]));
  };
  for (const tree of trees) {
    const { id, name, root } = tree;
    const definition = { id, type: 'tree', name, args: [], children: root ? [root] : [] };
    add(definition, undefined, undefined, spellDeclarations(tree));
  }
  return items;
}
