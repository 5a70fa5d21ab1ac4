import { leadingBlanks } from './original.ts';
import { type Token, tokenise } from './tokens.ts';
import { chains, isIdentifier, nodeTypeOf } from './words.ts';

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
  return (
    hasWords &&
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

/** Puts copied lines, at any indentation, under a definition and a sequence. */
export function wrapFragment(text: string): string | undefined {
  const code = codeLines(text);
  const [first, second] = code;
  if (!first || !code.every(looksLikeCode)) return undefined;
  if (code.some((tokens, at) => beginsDefinition(tokens, code[at + 1]))) return undefined;
  const lines = text.split(/\r\n?|\n/);
  // A selection that began at a leaf's word has lost that line's indentation.
  if (second && first[0]!.from === 0 && !first.some(isKeyword)) {
    lines[0] = leadingBlanks(lines[second[0]!.line - 1]!) + lines[0]!;
  }
  // Spaces, because those after a tab would count for nothing.
  return `tree("Pasted")\n  sequence\n${lines.map((line) => `    ${line}`).join('\n')}\n`;
}
