// What can be typed at the caret of an expression.
import { type Span, type Token, tokensOf } from '../../engine/expression-tokens.ts';
import type { VisibleKey } from '../../model/key-types.ts';
import { requoted } from '../../model/rename.ts';
import { RULE_TESTS } from '../../model/rule.ts';
import type { ExpressionScope } from './expression-scope.ts';

export interface Completion {
  readonly label: string;
  /** What replaces the span. */
  readonly text: string;
  /** The caret ends up between the last two characters of `text`. */
  readonly opens?: boolean;
  readonly detail?: string;
  readonly description?: string;
}

export interface Completions extends Span {
  readonly options: readonly Completion[];
}

/** By name, the parameters and what it gives. */
const SIGNATURES = new Map<string, readonly [parameters: string, description: string]>([
  ['abs', ['n', 'The number without its sign']],
  ['min', ['a, b, …', 'The smallest']],
  ['max', ['a, b, …', 'The largest']],
  ['clamp', ['n, low, high', 'The number, kept between the two']],
  ['floor', ['n', 'Rounds down']],
  ['ceil', ['n', 'Rounds up']],
  ['round', ['n', 'The nearest whole number. Halves go up']],
  ['sqrt', ['n', 'The square root']],
  ['vec', ['x, y, z?', 'A vector']],
  ['distance', ['a, b', 'The distance between two vectors']],
  ['now', ['', 'The agent’s clock, in seconds']],
  ['random', ['', 'A number from 0 up to 1, from the agent’s seed']],
  ['isRunning', ['', 'Whether this score’s child is running']],
  ['running', ['name', 'Whether that node is running at the end of the tick']],
  ['succeeded', ['name', 'Whether that node succeeded in the tick']],
  ['failed', ['name', 'Whether that node failed in the tick']],
  ['halted', ['name', 'Whether that node was halted in the tick']],
]);

const MOST_OPTIONS = 50;

const isTest = (name: string | undefined): boolean => RULE_TESTS.some((test) => test === name);

function functionsIn({ tasks, syntaxFault }: ExpressionScope): Completion[] {
  return [...SIGNATURES].flatMap(([name, [parameters, description]]) => {
    const text = `${name}()`;
    const isOffered = isTest(name) ? tasks : parameters || !syntaxFault(text);
    return isOffered ? { label: `${name}(${parameters})`, text, opens: !!parameters, description } : [];
  });
}

function keyOption({ key, type, own, description }: VisibleKey): Completion[] {
  const [token] = tokensOf(key);
  if (token?.kind !== 'name' || token.written !== key) return [];
  return [{ label: key, text: key, detail: [type, own].filter(Boolean).join(' '), description }];
}

const COMPARED = /(?<![\w$.\P{ASCII}])([\w$\P{ASCII}]+)\s*[=!]=\s*$/u;

/** The texts that may follow: a compared key's, a rule's names, or those of the key that is set. */
function textsAfter(before: string, { declared, wanted, tasks }: ExpressionScope): readonly string[] {
  const compared = COMPARED.exec(before)?.[1];
  if (compared) return declared.get(compared)?.oneOf ?? [];
  if (isTest(/(\w+)\s*\(\s*$/.exec(before)?.[1])) return tasks ?? [];
  return (/(^|[?:])\s*$/.test(before) && wanted?.oneOf) || [];
}

function namesAfter(before: string, scope: ExpressionScope): Completion[] {
  if (before.endsWith('.')) {
    const owner = tokensOf(before).at(-1);
    const type = owner?.to === before.length - 1 ? scope.declared.get(owner.written)?.type : undefined;
    const fields = type === 'vector' ? ['x', 'y', 'z'] : type === 'list' || type === 'text' ? ['length'] : [];
    return fields.map((field) => ({ label: field, text: field, detail: 'number' }));
  }
  const literals = ['true', 'false', 'null'].map((text) => ({ label: text, text }));
  return [...scope.keys.flatMap(keyOption), ...functionsIn(scope), ...literals];
}

/**
 * Those that begin with what is typed come before those that hold it. Unless `isAsked`, names are offered only once
 * one is begun, and nothing is offered for a word that is complete.
 */
export function completionsAt(
  text: string,
  caret: number,
  scope: ExpressionScope,
  isAsked = false,
): Completions {
  const token = tokensOf(text).find(({ from, to }) => from < caret && caret <= to);
  const from = token?.from ?? caret;
  const [before, typed] = [text.slice(0, from), text.slice(from, caret)];
  const isText = token?.kind === 'text';
  // A text that is still open swallows the rest of the line, which must stay.
  const isOpen = isText && tokensOf(text).some(isUnclosed);
  const to = isOpen ? caret : (token?.to ?? caret);
  const texts = textsAfter(before, scope).map((value): Completion => {
    const literal = requoted(value, isText ? typed : "'");
    return { label: literal, text: literal };
  });
  const wantsNames = token ? token.kind === 'name' : isAsked || before.endsWith('.');
  const all = token?.kind === 'number' ? [] : [...texts, ...(wantsNames ? namesAfter(before, scope) : [])];
  if (!isAsked && all.some((option) => option.text === text.slice(from, to)))
    return { from, to, options: [] };
  const bare = (written: string): string => written.replace(/^['"]/, '').toLowerCase();
  const rank = (option: Completion): number => bare(option.text).indexOf(bare(typed));
  const options = [
    ...all.filter((one) => rank(one) === 0),
    ...all.filter((one) => rank(one) > 0 && bare(typed).length > 1),
  ];
  return { from, to, options: options.slice(0, MOST_OPTIONS) };
}

function isUnclosed({ kind, written }: Token): boolean {
  return kind === 'text' && (written.length < 2 || written.at(-1) !== written[0]);
}

/** The text with the option in it, and the place for the caret. A call that has its bracket keeps it. */
export function complete(
  text: string,
  { from, to }: Span,
  option: Completion,
): [text: string, caret: number] {
  const after = text.slice(to);
  const hasBracket = option.text.endsWith('()') && after.startsWith('(');
  const inserted = hasBracket ? option.text.slice(0, -2) : option.text;
  return [
    text.slice(0, from) + inserted + after,
    from + inserted.length + (hasBracket ? 1 : option.opens ? -1 : 0),
  ];
}

/** The innermost function whose brackets hold the caret. */
export function callAround(text: string, caret: number, scope: ExpressionScope): Completion | undefined {
  const open: (string | undefined)[] = [];
  for (const [sign, name] of text.slice(0, caret).matchAll(/"[^"]*"?|'[^']*'?|(\w*)\s*\(|\)/g)) {
    if (sign === ')') open.pop();
    else if (name !== undefined) open.push(name);
  }
  return functionsIn(scope).find((option) => option.text === `${open.findLast(Boolean)}()`);
}
