import { InputError } from '../../../model/problem.ts';
import type { TextFile } from '../../../model/text-file.ts';
import type { Token } from './tokens.ts';
import { ADDED_NODES } from './words.ts';

const LONGEST_EXCERPT = 40;

export function syntaxError(file: TextFile, { line }: Token, message: string): InputError {
  return new InputError('syntax', message, { file: file.name, line });
}

/** A user's word, cut short enough for a message. */
export function excerpt(text: string): string {
  return text.length > LONGEST_EXCERPT ? `${text.slice(0, LONGEST_EXCERPT)}…` : text;
}

function describeStrangeSpace(blanks: string): string {
  const [character] = /[^ \t]/.exec(blanks)!;
  const code = character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0');
  let what = 'an invisible character';
  if (character === '\u3000') what = 'a full-width space';
  if (character === '\u00A0') what = 'a no-break space';
  return `This line has ${what} (U+${code}). Use only tabs and plain spaces outside strings and comments.`;
}

export function lexicalMistake({ kind, text }: Token): string | undefined {
  if (kind === 'strangeSpace') return describeStrangeSpace(text);
  if (kind === 'unclosedComment') return 'This /* comment is never closed. End it with */.';
  if (kind !== 'unclosedString') return undefined;
  return 'A string is still open at the end of the line. Close it with a plain double quote (").';
}

/** Why a word can be neither an argument nor a task's name, if it cannot. */
export function misspelling(fullWord: string): string | undefined {
  const word = excerpt(fullWord);
  const quote = /[“”„＂「」‘’＇]|^'/.exec(fullWord)?.[0];
  if (quote) return `Text goes in plain double quotes ("), not in ${quote}.`;
  const wide = /[（），、／＠＄]|^[０-９．－＋]/.exec(fullWord)?.[0];
  if (wide) {
    const plain = wide === '、' ? ',' : wide.normalize('NFKC');
    return `${word} has a full-width "${wide}". Type a plain "${plain}" instead.`;
  }
  const suffixed = /^([+-]?(?:\d+(?:\.\d*)?|\.\d+))[fdm]$/i.exec(word)?.[1];
  if (suffixed) {
    const mended = suffixed.includes('.') ? suffixed : `${suffixed}.0`;
    return `${word} is not a number: numbers take no suffix. Write ${mended}.`;
  }
  if (/^[+-]?\d+e[+-]?\d+$/i.test(word)) {
    return `${word} is not a number: an exponent needs a dot before it. Write ${word.replace(/e/i, '.0e')}.`;
  }
  if (/^[+-]?\.?\d/.test(word)) return `${word} is not a number. Write numbers like 3, -1 or 0.5.`;
  if (word === '$') return 'A $ needs the name of a blackboard key straight after it, as in $target.';
  if (word.startsWith('#')) return 'If this is a Panda BT script, a comment begins with //, not with #.';
  if (word.startsWith('*/')) return 'This */ has no /* before it. Comments do not nest.';
  const stray = /[{}]|[;:]$/.exec(fullWord)?.[0];
  return stray && `Remove the "${stray}": line breaks and indentation alone give a script its structure.`;
}

export function describeUnknownAddition(word: string): string {
  const known = ADDED_NODES.map(({ type }) => `@${type}`).join(', ');
  return `There is no node ${excerpt(word)}. Only these begin with @: ${known}.`;
}

/** For a word that stands in parentheses, where only an argument can. */
export function describeNonLiteral(fullWord: string): string {
  const word = excerpt(fullWord);
  if (/^(?:true|false)$/i.test(word)) return `${word} must be in lower case: write ${word.toLowerCase()}.`;
  return (
    misspelling(fullWord) ??
    `${word} is not an argument. Write "${word}" for text, Type.${word} for an enum member, or $${word} for a blackboard key.`
  );
}

export function describeChildInParentheses(parent: string, child: string): string {
  return `Parentheses hold arguments, never children. Write "${parent} ${excerpt(child)}" without them, or indent the child on the next line.`;
}

export function describeMisplacedDeclaration(word: string): string {
  return `${word} belongs on the line that defines a tree, after its name: tree("Chase") @params(key target) @locals(seen = false).`;
}
