// Each file of nodes lists their rules, and then adds the words that only the editor shows.
// That second step is marked pure, so a game's bundle leaves it out.
import type { RunnableNodeType } from '../../../engine/node-logic.ts';

export type NodeHelp = Pick<
  RunnableNodeType,
  | 'description'
  | 'aliases'
  | 'classNames'
  | 'synonyms'
  | 'icon'
  | 'ownReason'
  | 'limitReason'
  | 'resumes'
  | 'reactiveType'
  | 'isStatement'
  | 'choosesFrom'
  | 'childRoles'
  | 'stateKey'
> & { readonly group?: string };

export type NodeRules = Omit<RunnableNodeType, keyof NodeHelp>;

/** `help` is by type. `group` is for those that name no other. */
export function withHelp(
  rules: readonly NodeRules[],
  group: string,
  help: Readonly<Record<string, NodeHelp>>,
): readonly RunnableNodeType[] {
  return rules.map((rule) => ({ ...rule, group, ...help[rule.type]! }));
}
