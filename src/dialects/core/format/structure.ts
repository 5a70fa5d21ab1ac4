import { LIMITS, formatCount } from '../../../model/limits.ts';
import { InputError } from '../../../model/problem.ts';
import type { TextFile } from '../../../model/text-file.ts';
import { excerpt, syntaxError } from './mistakes.ts';
import { type Phrase, readPhrases } from './phrases.ts';
import { OFF } from './tokens.ts';
import { NAMING_WORDS, chains } from './words.ts';

/** A phrase with the phrases that belong under it. */
export interface Branch {
  readonly phrase: Phrase;
  readonly children: Branch[];
  /** 0 for a definition, 1 for its root. */
  readonly level: number;
  /** Placed by a keyword before it on its line, and not by its depth. */
  readonly chained: boolean;
}

function describeOrphan({ word, type }: Phrase, lastDefinition: Branch | undefined): string {
  if (type.role === 'reference')
    return 'A tree definition must not be indented. Remove the blanks before it.';
  const cause = `${excerpt(word.text)} is outside any tree.`;
  if (!lastDefinition) return `${cause} A Panda BT script begins with a definition, such as tree("Root").`;
  const where =
    lastDefinition.phrase.word.line === word.line ? 'Move it to the next line, and indent' : 'Indent';
  return `${cause} ${where} it with a tab or two spaces.`;
}

function describeMisplacedMark({ word }: Phrase, parent: Branch | undefined): string {
  if (!parent) return `A definition cannot be disabled. Remove the ${OFF} before it.`;
  return `${excerpt(word.text)} is indented under the disabled node on line ${parent.phrase.word.line}. Put ${OFF} before it too, or indent it less.`;
}

function takesChildren({ word, type, args: [first] }: Phrase): boolean {
  const namesType = word.text.toLowerCase() === NAMING_WORDS.node && typeof first === 'string';
  return chains(namesType ? first : type.type);
}

function tooLarge(file: TextFile, { word }: Phrase, message: string): InputError {
  return new InputError('too-large', message, { file: file.name, line: word.line });
}

/** Nests a script's phrases by indentation and by one-line chains, and gives its definitions. */
export function readDefinitions(file: TextFile): Branch[] {
  const definitions: Branch[] = [];
  /** The branches that later lines can still join, shallowest first. */
  const open: Branch[] = [];
  let lastKeyword: Branch | undefined;
  let nodes = 0;
  for (const phrase of readPhrases(file)) {
    const { depth, line } = phrase.word;
    const chainedTo = lastKeyword?.phrase.word.line === line ? lastKeyword : undefined;
    if (!chainedTo) while ((open.at(-1)?.phrase.word.depth ?? -1) >= depth) open.pop();
    const parent = chainedTo ?? open.at(-1);
    if (!parent && (phrase.type.role !== 'reference' || depth > 0)) {
      throw syntaxError(file, phrase.word, describeOrphan(phrase, definitions.at(-1)));
    }
    if (parent ? phrase.marks < parent.phrase.marks : phrase.marks > 0) {
      throw syntaxError(file, phrase.word, describeMisplacedMark(phrase, parent));
    }
    const branch: Branch = {
      phrase,
      children: [],
      level: parent ? parent.level + 1 : 0,
      chained: !!chainedTo,
    };
    (parent?.children ?? definitions).push(branch);
    if (!chainedTo) open.push(branch);
    if (takesChildren(phrase)) lastKeyword = branch;
    if (parent) nodes++;
    if (branch.level > LIMITS.nesting) {
      const message = `Nodes are nested deeper than the limit of ${LIMITS.nesting} levels.`;
      throw tooLarge(file, phrase, message);
    }
    if (Math.max(nodes, definitions.length) > LIMITS.nodes) {
      const excess = `${formatCount(LIMITS.nodes)} ${parent ? 'nodes' : 'trees'}`;
      throw tooLarge(file, phrase, `The script has more than the limit of ${excess}.`);
    }
  }
  return definitions;
}
