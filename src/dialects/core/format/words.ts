import type { NodeType } from '../../../model/node-type.ts';
import { coreNodes } from '../node-set.ts';
import { BASICS } from '../nodes/basics.ts';
import { INPUT_NODES } from '../nodes/input.ts';

/** Panda's keywords, each the name of its node type. Scripts may write them in any letter case. */
export const KEYWORDS: ReadonlySet<string> = new Set([
  'tree',
  'sequence',
  'fallback',
  'parallel',
  'race',
  'random',
  'repeat',
  'while',
  'not',
  'mute',
]);

/** Panda's own tasks, by their case-sensitive names. */
export const BUILT_IN_TASKS: ReadonlyMap<string, NodeType> = new Map(
  [...BASICS, ...INPUT_NODES].map((type) => [type.title, type]),
);

/** The nodes that Panda lacks. A script writes each as `@` and its type, in any letter case. */
export const ADDED_NODES: readonly NodeType[] = [...coreNodes.nodeTypes.values()].filter(
  ({ type, title, role }) => role !== 'task' && !KEYWORDS.has(type) && !BUILT_IN_TASKS.has(title),
);

/** Their first argument is a name that no plain word can spell: of a task, of a tree or of a node type. */
export const NAMING_WORDS = { task: '@task', tree: '@tree', node: '@node' } as const;

/** They follow a definition, on its line. */
export const DECLARING_WORDS = { parameters: '@params', locals: '@locals' } as const;

export function isDeclaringWord(word: string): boolean {
  return word.startsWith('@') && Object.values<string>(DECLARING_WORDS).includes(word.toLowerCase());
}

/** By node type, the word that begins the line of each child with its argument: `@case` or `@score`. */
export const CHILD_WORDS: ReadonlyMap<string, string> = new Map(
  ADDED_NODES.flatMap(({ type, rest }) => (rest?.perChild ? [[type, `@${rest.name}`]] : [])),
);

/** The type of node whose children's lines begin with the word. */
export function parentTypeOf(word: string): string | undefined {
  if (!word.startsWith('@')) return undefined;
  return [...CHILD_WORDS].find(([, own]) => own === word.toLowerCase())?.[0];
}

/** Whether the nodes after one of this type, on its line, become its children. */
export function chains(type: string): boolean {
  return (coreNodes.nodeTypes.get(type)?.children.max ?? 0) > 0;
}

export function isIdentifier(name: string): boolean {
  return /^[\p{L}\p{Nl}_]/u.test(name) && !/[^\p{L}\p{Nl}\p{Mn}\p{Mc}\p{Nd}\p{Pc}]/u.test(name);
}

/** The type of node that a word makes. Only an unknown `@word` makes none. */
export function nodeTypeOf(word: string): NodeType | undefined {
  const lowered = word.toLowerCase();
  if (lowered === NAMING_WORDS.tree) return coreNodes.nodeTypes.get('tree');
  if (lowered === NAMING_WORDS.task || lowered === NAMING_WORDS.node) return coreNodes.nodeTypes.get('task');
  if (word.startsWith('@')) return ADDED_NODES.find(({ type }) => `@${type.toLowerCase()}` === lowered);
  return BUILT_IN_TASKS.get(word) ?? coreNodes.nodeTypes.get(KEYWORDS.has(lowered) ? lowered : 'task');
}
