// A core node's record is written in two parts of one file: its rules, and then the fields that only the editor
// reads. The call that joins them is marked pure, so a game's bundle leaves the second part out.
import type { Formula, NodeFacts } from '../../../engine/node-facts.ts';
import type { RunnableNodeType } from '../../../engine/node-logic.ts';
import type { Argument } from '../../../model/argument.ts';
import type { TreeNode } from '../../../model/project.ts';
import type { Endings } from './endings.ts';

export interface CoreNodeType extends RunnableNodeType {
  /** How it can end, given how its children can. Without this, either way. */
  readonly endings?: (children: readonly Endings[], node: TreeNode) => Endings;
  /** Whether it has no limit of its own on how long it runs. */
  readonly isUnlimited?: (node: TreeNode) => boolean;
  /** It can take more than one tick, whatever the user's tasks do. */
  readonly waits?: true;
  /** Several children can be running at once: all alike, or a condition beside the action that it guards. */
  readonly concurrent?: 'all' | 'guard';
  /** Its first argument is the length of its timer, and is read in every tick. */
  readonly isTimed?: true;
  /** What it needs from outside, given its arguments, how many children it has, and each argument as a formula. */
  readonly facts?: (
    args: readonly Argument[],
    children: number,
    operands: readonly Formula[],
  ) => Partial<NodeFacts>;
  /** It tests a state that lasts, unlike an event such as a key going down. */
  readonly testsState?: true;
}

/** All that a game needs of a node type. */
export type NodeRules = Pick<
  RunnableNodeType,
  'type' | 'role' | 'children' | 'parameters' | 'rest' | 'slots' | 'keepsSlots' | 'build'
> & {
  /** By default, its type with a capital. */
  readonly title?: string;
};

export function withTitle(rules: NodeRules): NodeRules & { readonly title: string } {
  return { title: rules.type.charAt(0).toUpperCase() + rules.type.slice(1), ...rules };
}

export type EditorFields = Omit<CoreNodeType, keyof NodeRules | 'group'> & { readonly group?: string };

/** `fields` is by type. `group` is for those that name no other. */
export function withEditorFields(
  rules: readonly NodeRules[],
  group: string,
  fields: Readonly<Record<string, EditorFields>>,
): readonly CoreNodeType[] {
  return rules.map((rule) => ({ ...withTitle(rule), group, ...fields[rule.type]! }));
}
