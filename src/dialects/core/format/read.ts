import type { Argument } from '../../../model/argument.ts';
import type { IdSource, ParsedFile, Span } from '../../../model/dialect.ts';
import { InputError } from '../../../model/problem.ts';
import type { Id, Tree, TreeNode } from '../../../model/project.ts';
import type { TextFile } from '../../../model/text-file.ts';
import { isPanda2 } from './file-kind.ts';
import { describeChildInParentheses, excerpt } from './mistakes.ts';
import { type Phrase, syntaxError } from './phrases.ts';
import { readRemark } from './remarks.ts';
import { type Branch, readDefinitions } from './structure.ts';
import { NAMING_WORDS } from './words.ts';

/** What a phrase says of its node. The weights of a `random` are as written: those of its enabled children. */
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
  const [name] = args;
  if (typeof name === 'string' && name !== '' && args.length === 1) return { type, name, args: [] };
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

function nodeOf(
  file: TextFile,
  branch: Branch,
  marksAbove: number,
  identify: (phrase: Phrase) => Id,
): TreeNode {
  const { phrase, children } = branch;
  const { word, type, ignoredWord, marks, remark } = phrase;
  if (ignoredWord && children.length < type.children.min) {
    throw syntaxError(file, word, describeChildInParentheses(word.text, ignoredWord.text));
  }
  const { args, ...identity } = meaningOf(file, phrase);
  return {
    id: identify(phrase),
    ...identity,
    ...(remark && readRemark(remark.text)),
    ...(marks > marksAbove && { disabled: true }),
    args: type.rest?.perChild ? weightsOf(branch) : args,
    children: children.map((child) => nodeOf(file, child, marks, identify)),
  };
}

function treeOf(file: TextFile, definition: Branch, nextId: IdSource, spans: Map<Id, Span>): Tree {
  const name = meaningOf(file, definition.phrase).name!;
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
    root: root ? nodeOf(file, root, 0, identify) : null,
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
