import type { Argument } from '../../../model/argument.ts';
import type { IdSource, ParsedFile, Span } from '../../../model/dialect.ts';
import { InputError } from '../../../model/problem.ts';
import type { Id, Tree, TreeNode } from '../../../model/project.ts';
import type { TextFile } from '../../../model/text-file.ts';
import { isPanda2 } from './file-kind.ts';
import {
  describeChildInParentheses,
  describeMisplacedDeclaration,
  excerpt,
  syntaxError,
} from './mistakes.ts';
import type { Phrase } from './phrases.ts';
import { readRemark } from './remarks.ts';
import { type Branch, readDefinitions } from './structure.ts';
import { OFF, type Token } from './tokens.ts';
import { CHILD_WORDS, NAMING_WORDS, parentTypeOf } from './words.ts';

/** What a phrase says of its node. Weights, cases and scores are as written: those on the node's own line. */
export type Meaning = Pick<TreeNode, 'type' | 'name' | 'args'>;

function namedMeaning(file: TextFile, { word, type, args: [name, ...args] }: Phrase): Meaning {
  if (typeof name !== 'string') {
    throw syntaxError(file, word, `${word.text} needs a name in double quotes as its first argument.`);
  }
  return word.text.toLowerCase() === NAMING_WORDS.node
    ? { type: name, args }
    : { type: type.type, name, args };
}

export function meaningOf(file: TextFile, phrase: Phrase): Meaning {
  const {
    word,
    type: { type, role },
    args,
  } = phrase;
  if (role !== 'task' && role !== 'reference') return { type, args };
  if (word.text.startsWith('@')) return namedMeaning(file, phrase);
  if (role === 'task') return { type, name: word.text, args };
  const [name, ...passed] = args;
  if (typeof name === 'string' && name !== '') return { type, name, args: passed };
  throw syntaxError(file, word, 'A tree needs exactly one name, in double quotes, as in tree("Root").');
}

/** Joins the weights on a `random` with those on its disabled children, so that the n-th is the n-th child's. */
function weightsOf({ phrase, children }: Branch): Argument[] {
  const weights: (Argument | undefined)[] = [];
  let used = 0;
  for (const { phrase: child } of children) {
    if (child.marks > phrase.marks) weights.push(child.weight);
    else if (used < phrase.args.length) weights.push(phrase.args[used++]);
    else break;
  }
  const given = weights.findLastIndex((weight) => weight !== undefined) + 1;
  return weights.slice(0, given).map((weight) => weight ?? phrase.type.rest!.initial);
}

/** The arguments of a switch or a utility, whose cases or scores stand either beside its children or on its own line. */
function argumentsByChild(file: TextFile, { phrase, children }: Branch, childWord: string): Argument[] {
  const { word, type, marks } = phrase;
  const args = phrase.args.slice(0, type.parameters.length);
  const listed = phrase.args.slice(args.length);
  let [used, lacking]: [number, Token?] = [0];
  for (const { phrase: child } of children) {
    const isEnabled = child.marks === marks;
    if (child.childWord && isEnabled && listed.length > 0) {
      const message = `${word.text} on line ${word.line} lists its ${type.rest!.name}s already. Write them either there or beside the children.`;
      throw syntaxError(file, child.word, message);
    }
    if (child.weight !== undefined && !child.childWord)
      throw syntaxError(
        file,
        child.word,
        `Under ${word.text}, write ${OFF} ${childWord}(…) before a disabled child.`,
      );
    const own = child.weight ?? (isEnabled ? listed[used++] : undefined);
    if (own === undefined) lacking ??= child.word;
    else if (args.length < type.parameters.length)
      throw syntaxError(file, word, `${word.text} needs its expression, as in ${word.text}("state").`);
    else if (!lacking) args.push(own);
    else {
      const hint = type.rest!.mayLack ? ' Only the last child can be the default.' : '';
      throw syntaxError(file, lacking, `${excerpt(lacking.text)} needs ${childWord}(…) before it.${hint}`);
    }
  }
  return [...args, ...listed.slice(used)];
}

function requireRightClauses(file: TextFile, { childWord, declared }: Phrase, parent?: Phrase): void {
  if (parent && declared)
    throw syntaxError(file, declared.word, describeMisplacedDeclaration(declared.word.text));
  const wanted = childWord && parentTypeOf(childWord.text);
  if (childWord && wanted !== parent?.type.type)
    throw syntaxError(file, childWord, `${childWord.text} belongs before a child of @${wanted}.`);
}

function nodeOf(file: TextFile, branch: Branch, parent: Phrase, identify: (phrase: Phrase) => Id): TreeNode {
  const { phrase, children } = branch;
  const { word, type, ignoredWord, marks, remark } = phrase;
  if (ignoredWord && children.length < type.children.min) {
    throw syntaxError(file, word, describeChildInParentheses(word.text, ignoredWord.text));
  }
  requireRightClauses(file, phrase, parent);
  const childWord = CHILD_WORDS.get(type.type);
  const { args, ...identity } = meaningOf(file, phrase);
  return {
    id: identify(phrase),
    ...identity,
    ...(remark && readRemark(remark.text)),
    ...(marks > parent.marks && { disabled: true }),
    args: childWord
      ? argumentsByChild(file, branch, childWord)
      : type.rest?.perChild
        ? weightsOf(branch)
        : args,
    children: children.map((child) => nodeOf(file, child, phrase, identify)),
  };
}

function treeOf(file: TextFile, definition: Branch, nextId: IdSource, spans: Map<Id, Span>): Tree {
  const { name = '', args } = meaningOf(file, definition.phrase);
  requireRightClauses(file, definition.phrase);
  if (args.length > 0) {
    const message =
      'A tree needs exactly one name where it is defined. Parameters follow it, as in tree("Chase") @params(float speed).';
    throw syntaxError(file, definition.phrase.word, message);
  }
  const [root, second] = definition.children;
  if (second) {
    const message = `Tree "${excerpt(name)}" takes exactly 1 child, but has ${definition.children.length}: the second is on line ${second.phrase.word.line}. Put them under a sequence or a fallback.`;
    throw new InputError('child-count', message, { file: file.name, line: definition.phrase.word.line });
  }
  let position = 0;
  const identify = ({ word, to }: Phrase): Id => {
    const id = nextId(name, position++);
    spans.set(id, { from: word.from, to, line: word.line });
    return id;
  };
  return {
    id: identify(definition.phrase),
    name,
    ...definition.phrase.declared?.declarations,
    root: root ? nodeOf(file, root, definition.phrase, identify) : null,
    loose: [],
  };
}

/** Each span runs from a node's word through its last argument or closing parenthesis. */
export function readScript(file: TextFile, nextId: IdSource): ParsedFile {
  if (isPanda2(file)) {
    const message =
      'This is a Panda BT 2 script. Tickwood reads only Panda BT 1, whose trees begin like tree("Root").';
    throw new InputError('unknown-format', message, { file: file.name, line: 1 });
  }
  if (file.text === '') {
    const message = 'The file is empty. A Panda BT script begins with a definition, such as tree("Root").';
    throw new InputError('empty-file', message, { file: file.name, line: 1 });
  }
  const spans = new Map<Id, Span>();
  return { trees: readDefinitions(file).map((definition) => treeOf(file, definition, nextId, spans)), spans };
}
