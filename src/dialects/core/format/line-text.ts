import { type Item, hasSameDeclarations, hasSameWeight, oldRemark, readsAsBefore } from './items.ts';
import type { Line } from './lines.ts';
import type { OldLine, OldNode } from './original.ts';
import type { Phrase } from './phrases.ts';
import { type Spelling, isSameArgument, spell, spellArgument } from './spelling.ts';
import { OFF, tokenise } from './tokens.ts';

/** A stretch of an old line, by the file's offsets, without its comments. */
function codeIn(line: OldLine, from: number, to: number): string {
  const text = line.text.slice(from - line.from, to - line.from);
  if (line.asides.length === 0) return text;
  let [code, end] = ['', 0];
  for (const token of tokenise(text)) {
    if (token.kind !== 'comment') continue;
    code += `${text.slice(end, token.from)} `;
    end = token.to;
  }
  return (code + text.slice(end)).replace(/^ +$/, ' ');
}

function inParentheses(values: readonly string[]): string {
  return values.length > 0 ? `(${values.join(', ')})` : '';
}

function endOfArguments({ declared, to }: Phrase): number {
  return declared?.from ?? to;
}

/** What follows a changed node's word, in its old punctuation and with the values that stay spelled as they were. */
function argumentsText({ phrase, line }: OldNode, { values }: Spelling): string {
  const { word, args, literals, ignoredWord } = phrase;
  const to = endOfArguments(phrase);
  const added = values.length - args.length;
  const spelled = values.map((value, at) => {
    const from = [at, at - added].find((place) => isSameArgument(value, args[place]));
    return from === undefined ? spellArgument(value) : literals[from]!.text;
  });
  const [first, last] = [literals[0], literals.at(-1)];
  if (ignoredWord) return inParentheses(spelled);
  if (!first || !last) return inParentheses(spelled) || codeIn(line, word.to, to);
  if (values.length === 0) return '';
  const gaps = literals.slice(1).map(({ from }, at) => codeIn(line, literals[at]!.to, from) || ' ');
  const [opening, closing] = [codeIn(line, word.to, first.from) || ' ', codeIn(line, last.to, to)];
  if (gaps.some((gap) => /[()]/.test(gap))) return inParentheses(spelled);
  const usualGap = gaps.at(-1) ?? (opening.includes('(') ? ', ' : ' ');
  return (
    spelled.map((value, at) => (at === 0 ? opening : (gaps[at - 1] ?? usualGap)) + value).join('') + closing
  );
}

function phraseText({ old, meaning, sameMeaning }: Item): string {
  if (old && sameMeaning) return codeIn(old.line, old.phrase.word.from, endOfArguments(old.phrase));
  const spelling = spell(meaning);
  if (!old) return spelling.word + inParentheses(spelling.values.map(spellArgument));
  const oldWord = old.phrase.word.text;
  const keepsWord =
    meaning.type !== 'task' &&
    old.meaning.type === meaning.type &&
    oldWord.toLowerCase() === spelling.word.toLowerCase();
  return (keepsWord ? oldWord : spelling.word) + argumentsText(old, spelling);
}

function declarationsText(item: Item): string {
  const { old, declarations } = item;
  return old?.phrase.declared && hasSameDeclarations(item)
    ? codeIn(old.line, old.phrase.declared.from, old.phrase.to)
    : declarations;
}

function gapBefore({ old }: Item, previous: Item): string {
  const before = old?.line.nodes[old.position - 1];
  return (
    (old && before && before === previous.old && codeIn(old.line, before.phrase.to, old.phrase.word.from)) ||
    ' '
  );
}

/** What stands between a line's indentation and its first node. */
function prefixText(item: Item): string {
  const { marks, weight, childWord, old } = item;
  const value = inParentheses(weight === undefined ? [] : [spellArgument(weight)]);
  if (!childWord) return marks === 0 ? '' : `${`${OFF} `.repeat(marks - 1)}${OFF}${value} `;
  const kept =
    old && hasSameWeight(item) && codeIn(old.line, old.phrase.childWord!.from, old.phrase.word.from);
  return `${OFF} `.repeat(marks) + (kept || `${childWord}${value} `);
}

/** What follows the line's last node. A comment never touches that node, or Panda would lose its word. */
function endingText({ items: [{ remark }], old }: Line): string {
  if (!old) return remark && ` ${remark}`;
  const [first, last] = [old.nodes[0]!, old.nodes.at(-1)!];
  const comment = first.phrase.remark;
  const padding = old.asides.length > 0 ? '' : codeIn(old, last.phrase.to, comment?.from ?? Infinity);
  if (comment && remark === oldRemark(first)) return (padding || ' ') + comment.text;
  if (!remark) return comment ? '' : padding;
  return ((comment && padding) || ' ') + remark;
}

function isUntouched({ items, old }: Line, indent: string): boolean {
  if (old?.indent !== indent || old.nodes.length !== items.length) return false;
  const same = (item: Item, at: number): boolean => item.old === old.nodes[at] && readsAsBefore(item);
  return items.every(same) && items[0].remark === oldRemark(old.nodes[0]!);
}

/** The line's text. If it has changed, its block comments come before it, on rows of their own, where Panda reads them safely. */
export function lineTexts(line: Line, indent: string): string[] {
  const { items, old } = line;
  if (old && isUntouched(line, indent)) return [old.text];
  const code = items
    .map(
      (item, at) =>
        (at > 0 ? gapBefore(item, items[at - 1]!) : '') + phraseText(item) + declarationsText(item),
    )
    .join('');
  const asides = old?.asides.map(({ text }) => text) ?? [];
  return [...asides, indent + prefixText(items[0]) + code + endingText(line)];
}
