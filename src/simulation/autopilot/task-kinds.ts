// Whether a task that nobody has declared is an action or a condition.
import type { Instance } from '../../engine/outline.ts';

export interface InferredKind {
  readonly role: 'action' | 'condition';
  /** Follows "going by". */
  readonly reason: string;
}

const oneOf = (words: string): ReadonlySet<string> => new Set(words.split(' '));

const OPENS_QUESTION = oneOf('see sees check checks if in at on within need needs not no any did will would');
const ASKS = oneOf('is are was has have can should does condition cond');
const ENDS_QUESTION = oneOf(
  'check checker updated reached received expired changed detected found exists valid visible available ready ' +
    'alive dead low empty full near nearby range sight enough ok',
);
const OPENS_COMMAND = oneOf('set get wait move go do make reset clear update find play stop start look keep');

function wordsOf(name: string): string[] {
  return (name.match(/\p{Lu}+(?!\p{Ll})|\p{Lu}?\p{Ll}+/gu) ?? []).map((word) => word.toLowerCase());
}

function roleByName(name: string): InferredKind['role'] | undefined {
  const words = wordsOf(name);
  if (/[?？]$/.test(name) || OPENS_QUESTION.has(words[0]!)) return 'condition';
  if (OPENS_COMMAND.has(words[0]!)) return 'action';
  return words.some((word) => ASKS.has(word)) || ENDS_QUESTION.has(words.at(-1)!) ? 'condition' : undefined;
}

/** Whether its parent ticks it again on every tick while a later child runs. */
export function isRechecked(instance: Instance): boolean {
  const { parent } = instance;
  if (!parent || instance === parent.children.at(-1)) return false;
  const { logic, resumes, childRoles } = parent.type;
  return logic ? !resumes : childRoles?.[0] === 'while' && instance === parent.children[0];
}

/** Whether it is the test of a guard or a branch, or a part of that test. */
function isInTest(instance: Instance): boolean {
  const { parent } = instance;
  if (!parent) return false;
  const role = parent.type.childRoles?.[parent.children.indexOf(instance)];
  if (role) return ['condition', 'if', 'while'].includes(role);
  return (!!parent.type.logic || parent.type.role === 'reference') && isInTest(parent);
}

function isPlacedLikeTest(use: Instance): boolean {
  return use.parent?.type.logic === 'not' || (isRechecked(use) && use === use.parent!.children[0]);
}

export function inferKind(name: string, uses: readonly Instance[]): InferredKind {
  // A stub that stands in for a decorator's own decision, or for a comparison, answers at once.
  if (uses.some(({ children, type }) => children.length > 0 || type.role === 'condition'))
    return { role: 'condition', reason: 'its type' };
  if (uses.some(isInTest)) return { role: 'condition', reason: 'its place' };
  const role = roleByName(name);
  if (role) return { role, reason: 'its name' };
  return uses.every(isPlacedLikeTest)
    ? { role: 'condition', reason: 'its place' }
    : { role: 'action', reason: 'its name and place' };
}
