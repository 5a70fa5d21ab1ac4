import type { IdSource, ParsedFile, Span } from '../../../model/dialect.ts';
import { InputError } from '../../../model/problem.ts';
import type { Id, Tree, TreeNode } from '../../../model/project.ts';
import type { TextFile } from '../../../model/text-file.ts';
import { describeChildInParentheses, excerpt } from './mistakes.ts';
import { type Phrase, syntaxError } from './phrases.ts';
import { type Branch, readDefinitions } from './structure.ts';

function treeName(file: TextFile, { word, args }: Phrase): string {
  const [name] = args;
  if (typeof name === 'string' && name !== '' && args.length === 1) return name;
  throw syntaxError(file, word, 'A tree needs exactly one name, in double quotes, as in tree("Root").');
}

function nodeOf(file: TextFile, { phrase, children }: Branch, identify: (phrase: Phrase) => Id): TreeNode {
  const { word, type, args, ignoredWord } = phrase;
  if (ignoredWord && children.length < type.children.min) {
    throw syntaxError(file, word, describeChildInParentheses(word.text, ignoredWord.text));
  }
  const node = { id: identify(phrase), type: type.type };
  const below = (): TreeNode[] => children.map((child) => nodeOf(file, child, identify));
  if (type.role === 'reference')
    return { ...node, name: treeName(file, phrase), args: [], children: below() };
  if (type.role === 'task') return { ...node, name: word.text, args, children: below() };
  return { ...node, args: type.rest?.perChild ? args.slice(0, children.length) : args, children: below() };
}

function treeOf(file: TextFile, definition: Branch, nextId: IdSource, spans: Map<Id, Span>): Tree {
  const name = treeName(file, definition.phrase);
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
    root: root ? nodeOf(file, root, identify) : null,
    loose: [],
  };
}

/** Each span runs from a node's word through its last argument or closing parenthesis. */
export function readScript(file: TextFile, nextId: IdSource): ParsedFile {
  if (file.text === '') {
    const message = 'The file is empty. A Panda BT script begins with a definition, such as tree("Root").';
    throw new InputError('empty-file', message, { file: file.name, line: 1 });
  }
  const spans = new Map<Id, Span>();
  return { trees: readDefinitions(file).map((definition) => treeOf(file, definition, nextId, spans)), spans };
}
