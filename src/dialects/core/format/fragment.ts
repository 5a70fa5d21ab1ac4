import { leadingBlanks } from './original.ts';
import { type Token, tokenise } from './tokens.ts';
import { chains, isIdentifier, nodeTypeOf, parentTypeOf } from './words.ts';

const isKeyword = ({ text }: Token): boolean => chains(nodeTypeOf(text)?.type ?? '');
const isTask = ({ kind, text }: Token): boolean => kind === 'word' && nodeTypeOf(text)?.role === 'task';
const isPlainWord = ({ text }: Token): boolean => !/\P{Ll}/u.test(text);

/** The tokens of each line that has any, comments and marks aside. */
function codeLines(text: string): Token[][] {
  const lines: Token[][] = [];
  for (const token of tokenise(text)) {
    if (token.kind === 'comment' || token.kind === 'comma' || token.kind === 'off') continue;
    if (lines.at(-1)?.[0]!.line === token.line) lines.at(-1)!.push(token);
    else lines.push([token]);
  }
  return lines;
}

/** Prose reads as a row of tasks. A script has those only after a keyword, and seldom in lower case. */
function looksLikeCode(tokens: readonly Token[]): boolean {
  let [afterKeyword, inParentheses] = [false, false];
  const hasWords = tokens.some(({ kind }) => kind === 'word');
  // The number of a list's item, or a blank that Panda does not take for indentation.
  const beginsAsList = ['int', 'float', 'strangeSpace'].includes(tokens[0]!.kind);
  return (
    hasWords &&
    !beginsAsList &&
    tokens.every((token, at) => {
      if (token.kind === 'open' || token.kind === 'close') inParentheses = token.kind === 'open';
      if (token.kind !== 'word' || inParentheses) return true;
      const before = tokens[at - 1];
      const runsOn = before && isTask(before) && (!afterKeyword || (isTask(token) && isPlainWord(token)));
      afterKeyword ||= isKeyword(token);
      return !runsOn && isIdentifier(token.text.replace(/^@/, ''));
    })
  );
}

function beginsDefinition([first]: readonly Token[], next: readonly Token[] | undefined): boolean {
  return nodeTypeOf(first!.text)?.role === 'reference' && !!next && next[0]!.depth > first!.depth;
}

function isLeafAbove(tokens: readonly Token[], next: readonly Token[] | undefined): boolean {
  return !tokens.some(isKeyword) && !!next && next[0]!.depth > tokens[0]!.depth;
}

/** Whether a leaf heads an outline, given the next line's indentation. Four spaces may be two of Panda's levels. */
function headsOutline(leaf: readonly Token[], blanks: string): boolean {
  const isCall = leaf.some(({ kind }) => kind === 'open') || !isTask(leaf[0]!);
  return blanks === '    ' ? !isCall : /^(\t| {1,3})$/.test(blanks);
}

/** Puts copied lines, at any indentation, under a definition and a sequence, or the node that their cases or scores need. Lines below a leaf make it an outline instead. */
export function wrapFragment(text: string): string | undefined {
  const code = codeLines(text);
  const [first, second] = code;
  if (!first || !code.every(looksLikeCode)) return undefined;
  if (code.some((tokens, at) => beginsDefinition(tokens, code[at + 1]))) return undefined;
  const lines = text.split(/\r\n?|\n/);
  // A selection that began at a leaf's word has lost that line's indentation.
  const lost =
    second && first[0]!.from === 0 && !first.some(isKeyword)
      ? leadingBlanks(lines[second[0]!.line - 1]!)
      : '';
  if (headsOutline(first, lost)) return undefined;
  const checked = lost === '' ? code : code.slice(1);
  if (checked.some((tokens, at) => isLeafAbove(tokens, checked[at + 1]))) return undefined;
  lines[0] = lost + lines[0]!;
  const type = parentTypeOf(first[0]!.text);
  const parent = type ? `@${type}${nodeTypeOf(`@${type}`)!.parameters.length > 0 ? '("")' : ''}` : 'sequence';
  // Spaces, because those after a tab would count for nothing.
  return `tree("Pasted")\n  ${parent}\n${lines.map((line) => `    ${line}`).join('\n')}\n`;
}
