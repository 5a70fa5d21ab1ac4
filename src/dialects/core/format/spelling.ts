import { type Argument, formatArgument, keyOf, kindOf, valueOf } from '../../../model/argument.ts';
import { isSameList } from '../../../model/lists.ts';
import type { KeyValue, TaskParameter } from '../../../model/project.ts';
import { coreNodes } from '../node-set.ts';
import type { Declarations } from './clauses.ts';
import { misspelling } from './mistakes.ts';
import { isHarmless, quote } from './quoting.ts';
import type { Meaning } from './read.ts';
import { QUOTED_PREFIXES, type TokenKind, tokenise } from './tokens.ts';
import {
  BUILT_IN_TASKS,
  DECLARING_WORDS,
  KEYWORDS,
  NAMING_WORDS,
  chains,
  isIdentifier,
  nodeTypeOf,
} from './words.ts';

function isOneToken(text: string, kind: TokenKind): boolean {
  const [first] = tokenise(text);
  return first?.kind === kind && first.text === text && isHarmless(text);
}

/** Whether the argument's usual spelling reads back as it is. */
export function isPlainArgument(argument: Argument): boolean {
  const [kind, value] = [kindOf(argument), valueOf(argument)];
  if (typeof value === 'string') return !value.includes('"') && isOneToken(formatArgument(argument), kind);
  return kind !== 'float' || Number.isFinite(Math.fround(value as number));
}

export function spellArgument(argument: Argument): string {
  if (isPlainArgument(argument)) return formatArgument(argument);
  const kind = kindOf(argument);
  if (kind !== 'string' && kind !== 'key' && kind !== 'enum') return `@${formatArgument(argument)}`;
  return QUOTED_PREFIXES[kind] + quote(valueOf(argument) as string);
}

/** Whether the name, as a word, reads as a call of the user's task. */
export function isPlainTaskName(name: string): boolean {
  return (
    isOneToken(name, 'word') &&
    !name.startsWith('@') &&
    !misspelling(name) &&
    nodeTypeOf(name)?.role === 'task'
  );
}

/** A node as a script says it. Any name that is not the word comes first among the values. */
export interface Spelling {
  readonly word: string;
  readonly values: readonly Argument[];
}

export function spell({ type, name = '', args }: Meaning): Spelling {
  const known = coreNodes.nodeTypes.get(type);
  const naming = (word: string, first: string): Spelling => ({ word, values: [first, ...args] });
  if (known?.role === 'reference') return naming(name === '' ? NAMING_WORDS.tree : type, name);
  if (known?.role === 'task') {
    return isPlainTaskName(name) ? { word: name, values: args } : naming(NAMING_WORDS.task, name);
  }
  // A keyword ignores arguments that it does not take, which would hide the fault.
  if (
    !known ||
    (KEYWORDS.has(type) && chains(type) && !known.rest && args.length > known.parameters.length)
  ) {
    return naming(NAMING_WORDS.node, type);
  }
  if (KEYWORDS.has(type)) return { word: type, values: args };
  return { word: BUILT_IN_TASKS.has(known.title) ? known.title : `@${type}`, values: args };
}

function spellName(name: string): string {
  return isIdentifier(name) && isOneToken(name, 'word') ? name : spellArgument(name);
}

function spellParameter({ name, kind, default: usual }: TaskParameter): string {
  const declared = `${kind} ${spellName(name)}`;
  if (usual === undefined) return declared;
  // Here an = ends a word.
  const key = keyOf(usual);
  return `${declared} = ${key?.includes('=') ? QUOTED_PREFIXES.key + quote(key) : spellArgument(usual)}`;
}

function spellLocal({ key, value }: KeyValue): string {
  return `${spellName(key)} = ${typeof value === 'string' ? spellArgument(value) : quote(value)}`;
}

/** What follows a definition's name, from the space before it. Equal declarations have equal text. */
export function spellDeclarations({ parameters = [], locals = [] }: Declarations = {}): string {
  const clause = (word: string, entries: readonly string[]): string =>
    entries.length > 0 ? ` ${word}(${entries.join(', ')})` : '';
  return (
    clause(DECLARING_WORDS.parameters, parameters.map(spellParameter)) +
    clause(DECLARING_WORDS.locals, locals.map(spellLocal))
  );
}

export function isSameArgument(first: Argument | undefined, second: Argument | undefined): boolean {
  if (first === undefined || second === undefined) return first === second;
  return kindOf(first) === kindOf(second) && valueOf(first) === valueOf(second);
}

export function areSameArguments(first: readonly Argument[], second: readonly Argument[]): boolean {
  return isSameList(first, second, isSameArgument);
}
