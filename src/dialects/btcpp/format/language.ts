import type { Highlight, Language, Suggestion } from '../../../model/dialect.ts';
import { freshId } from '../../../model/ids.ts';
import { keyUses } from '../../../model/keys.ts';
import type { Port } from '../../../model/ports.ts';
import type { Project } from '../../../model/project.ts';
import { projectTasks } from '../../../model/tasks.ts';
import { btcppNodes } from '../node-set.ts';
import { portsOf } from '../port-list.ts';
import { isExplicit } from './models.ts';
import { escape } from './print.ts';
import { builtIn } from './read.ts';

const STRUCTURE = [
  'root',
  'BehaviorTree',
  'TreeNodesModel',
  'include',
  'input_port',
  'output_port',
  'inout_port',
];

const TOKEN = /<!--[^]*?(?:-->|$)|<[?!][^>]*>?|<\/?([^\s<>/="']*)|=\s*("[^"]*"?|'[^']*'?)|>/g;

function* highlight(text: string): Generator<Highlight> {
  const tokens = new RegExp(TOKEN);
  let inTag = false;
  for (let match = tokens.exec(text); match; match = tokens.exec(text)) {
    const [whole, tag, value] = match;
    const to = tokens.lastIndex;
    if (value === undefined) inTag = tag !== undefined;
    if (tag) {
      const type = builtIn(tag);
      const isKeyword =
        STRUCTURE.includes(tag) || isExplicit(tag) || type?.role === 'reference' || !!type?.children.max;
      if (isKeyword || type) yield { from: to - tag.length, to, kind: isKeyword ? 'keyword' : 'builtIn' };
    } else if (value !== undefined) {
      if (inTag) yield { from: to - value.length, to, kind: /^.\{.*\}.$/.test(value) ? 'key' : 'string' };
      else tokens.lastIndex = match.index + 1;
    } else if (/^<[?!]/.test(whole)) yield { from: match.index, to, kind: 'comment' };
  }
}

function nodeSuggestions(project: Project): Suggestion[] {
  const own = projectTasks(project, btcppNodes).map(({ name, declaration }): Suggestion => ({
    label: name,
    kind: 'task',
    description: declaration?.description,
  }));
  const builtIns = [...btcppNodes.nodeTypes.values()]
    .filter((known) => builtIn(known.type) && known.isOffered?.(project))
    .map(({ type, description, children }): Suggestion => ({
      label: type,
      kind: children.max > 0 ? 'keyword' : 'builtIn',
      description,
    }));
  return [...own, ...builtIns];
}

function portSuggestions(project: Project, tag: string, written: ReadonlyMap<string, string>): Suggestion[] {
  const id = isExplicit(tag) ? written.get('ID') : tag;
  const isReference = builtIn(tag)?.role === 'reference';
  const identity = builtIn(id)
    ? { type: id!, name: isReference ? written.get('ID') : undefined }
    : { type: 'Action', name: id };
  const ports = STRUCTURE.includes(tag)
    ? []
    : portsOf(project, { id: freshId(), ...identity, args: [], children: [] });
  const takesId = isExplicit(tag) || isReference || tag === 'BehaviorTree';
  const offered: Port[] = [...(takesId ? [{ name: 'ID' }] : []), ...ports, { name: 'name' }];
  return offered
    .filter(({ name }) => !written.has(name))
    .map(({ name, description }) => ({ label: name, text: `${name}="`, kind: 'builtIn', description }));
}

function valueSuggestions(project: Project, tag: string, attribute: string, typed: string): Suggestion[] {
  const namesTree =
    attribute === 'main_tree_to_execute' || (attribute === 'ID' && builtIn(tag)?.role === 'reference');
  if (namesTree)
    return project.trees.map(({ name }) => ({ label: name, text: escape(name, '"'), kind: 'tree' }));
  if (attribute === 'ID') return isExplicit(tag) ? nodeSuggestions(project) : [];
  if (!typed.startsWith('{')) return [];
  const keys = new Set([...project.blackboard.map(({ key }) => key), ...keyUses(project, btcppNodes).keys()]);
  return [...keys].map((key) => ({ label: `{${key}}`, text: escape(`{${key}}`, '"'), kind: 'key' }));
}

/** A start tag that is still open at the end of the line: its name, its whole attributes, and what is being typed. */
const OPEN_TAG = /<([^\s<>/="'!?]*)((?:\s+[^\s<>="']+="[^"]*")*)(?:\s+([^\s<>/="']*)(?:="([^"]*))?)?$/;
const LONGEST_TAG = 2000;

function suggest(project: Project, line: string): ReturnType<Language['suggest']> {
  const match = OPEN_TAG.exec(line.slice(-LONGEST_TAG));
  if (!match) return undefined;
  const [, tag = '', attributes = '', attribute, value] = match;
  const replacing = (typed: string, suggestions: Suggestion[]): ReturnType<Language['suggest']> =>
    suggestions.length > 0 ? { from: line.length - typed.length, suggestions } : undefined;
  if (attribute === undefined) return attributes ? undefined : replacing(tag, nodeSuggestions(project));
  if (value !== undefined) return replacing(value, valueSuggestions(project, tag, attribute, value));
  const written = new Map(
    [...attributes.matchAll(/([^\s=]+)="([^"]*)"/g)].map(([, name, text]) => [name!, text!]),
  );
  return replacing(attribute, portSuggestions(project, tag, written));
}

function wrapFragment(text: string): string | undefined {
  if (!text.trimStart().startsWith('<') || /<(root|BehaviorTree)[\s>]/.test(text)) return undefined;
  return `<root><BehaviorTree ID="Pasted"><Sequence>\n${text}\n</Sequence></BehaviorTree></root>`;
}

export const language: Language = { highlight, suggest, wrapFragment };
