import { ARGUMENT_KINDS, KIND_LABELS } from '../../../model/argument.ts';
import type { Highlight, Language, Suggestion } from '../../../model/dialect.ts';
import { treeKeys } from '../../../model/key-types.ts';
import { keyUses } from '../../../model/keys.ts';
import type { Project } from '../../../model/project.ts';
import { projectTasks } from '../../../model/tasks.ts';
import { coreNodes } from '../node-set.ts';
import { wrapFragment } from './fragment.ts';
import { isPlainArgument, isPlainTaskName, spellArgument } from './spelling.ts';
import { type Token, type TokenKind, tokenise } from './tokens.ts';
import {
  ADDED_NODES,
  BUILT_IN_TASKS,
  CHILD_WORDS,
  DECLARING_WORDS,
  KEYWORDS,
  NAMING_WORDS,
  isDeclaringWord,
  nodeTypeOf,
  parentTypeOf,
} from './words.ts';

const HIGHLIGHTS: Partial<Record<TokenKind, Highlight['kind']>> = {
  int: 'literal',
  float: 'literal',
  bool: 'literal',
  enum: 'literal',
  json: 'literal',
  key: 'key',
  string: 'string',
  unclosedString: 'string',
  comment: 'comment',
  unclosedComment: 'comment',
};

function highlightOf({ kind, text }: Token): Highlight['kind'] | undefined {
  if (kind !== 'word') return HIGHLIGHTS[kind];
  if (BUILT_IN_TASKS.has(text)) return 'builtIn';
  const isAdded = text.startsWith('@') && (nodeTypeOf(text) || parentTypeOf(text) || isDeclaringWord(text));
  return KEYWORDS.has(text.toLowerCase()) || isAdded ? 'keyword' : undefined;
}

function* highlight(text: string): Generator<Highlight, void> {
  let disabledLine = 0;
  for (const token of tokenise(text)) {
    if (token.kind === 'off') disabledLine = token.line;
    const kind = token.line === disabledLine ? 'comment' : highlightOf(token);
    if (kind) yield { from: token.from, to: token.to, kind };
  }
}

const OWN_WORDS: readonly Suggestion[] = [
  ...[...KEYWORDS].map((label): Suggestion => ({
    label,
    kind: 'keyword',
    description: nodeTypeOf(label)!.description,
  })),
  ...ADDED_NODES.map(({ type, description }): Suggestion => ({
    label: `@${type}`,
    kind: 'keyword',
    description,
  })),
  ...[...CHILD_WORDS].map(([type, label]): Suggestion => ({
    label,
    kind: 'keyword',
    description: `Begins the line of a child of @${type}, and gives its ${label.slice(1)}.`,
  })),
  ...[...BUILT_IN_TASKS].map(([label, { description }]): Suggestion => ({
    label,
    kind: 'builtIn',
    description,
  })),
];

const DECLARING_SUGGESTIONS: readonly Suggestion[] = [
  {
    label: DECLARING_WORDS.parameters,
    kind: 'keyword',
    description: 'What a reference passes to this tree, as in @params(key target, float speed = 2.0).',
  },
  {
    label: DECLARING_WORDS.locals,
    kind: 'keyword',
    description: 'Keys that start afresh with each reference, as in @locals(seen = false).',
  },
];

const KIND_SUGGESTIONS = ARGUMENT_KINDS.map((label): Suggestion => ({
  label,
  kind: 'keyword',
  description: KIND_LABELS[label],
}));

function taskSuggestions(project: Project): Suggestion[] {
  return projectTasks(project, coreNodes).map(({ name, declaration }) => ({
    label: name,
    ...(!isPlainTaskName(name) && { text: `${NAMING_WORDS.task}(${spellArgument(name)})` }),
    kind: 'task',
    description: declaration?.description,
  }));
}

function keySuggestions(project: Project): Suggestion[] {
  const keys = new Set([
    ...project.blackboard.map(({ key }) => key),
    ...keyUses(project, coreNodes).keys(),
    ...project.trees.flatMap((tree) => [...treeKeys(tree).keys()]),
  ]);
  return [...keys].map((key) => ({ label: spellArgument({ key }), kind: 'key' }));
}

function treeSuggestions({ trees }: Project): Suggestion[] {
  return trees.filter(({ name }) => isPlainArgument(name)).map(({ name }) => ({ label: name, kind: 'tree' }));
}

function suggest(project: Project, line: string): ReturnType<Language['suggest']> {
  const tokens = [...tokenise(line)];
  const typed = tokens.at(-1)?.to === line.length ? tokens.pop() : undefined;
  if (typed?.kind === 'unclosedString') {
    const word = tokens.at(tokens.at(-1)?.kind === 'open' ? -2 : -1);
    const namesTree = typed.text.startsWith('"') && word?.text.toLowerCase() === 'tree';
    return namesTree ? { from: typed.from + 1, suggestions: treeSuggestions(project) } : undefined;
  }
  if (typed?.text.startsWith('$')) return { from: typed.from, suggestions: keySuggestions(project) };
  if (typed && typed.kind !== 'word') return undefined;
  const from = typed?.from ?? line.length;
  const bracket = tokens.findLastIndex(({ kind }) => kind === 'open' || kind === 'close');
  if (tokens[bracket]?.kind === 'open') {
    const beginsParameter =
      tokens[bracket - 1]?.text.toLowerCase() === DECLARING_WORDS.parameters &&
      ['open', 'comma'].includes(tokens.at(-1)!.kind);
    return beginsParameter ? { from, suggestions: [...KIND_SUGGESTIONS] } : undefined;
  }
  const defines = tokens[0]?.depth === 0 && nodeTypeOf(tokens[0].text)?.role === 'reference';
  return {
    from,
    suggestions: defines ? [...DECLARING_SUGGESTIONS] : [...OWN_WORDS, ...taskSuggestions(project)],
  };
}

export const language: Language = { lineComment: '//', highlight, suggest, wrapFragment };
