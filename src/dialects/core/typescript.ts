import { type Argument, type ArgumentKind, keyOf, kindOf } from '../../model/argument.ts';
import { pathOf } from '../../model/field-path.ts';
import { unusedName } from '../../model/ids.ts';
import { isRecord } from '../../model/json/header.ts';
import { dottedKeys, keyUses } from '../../model/keys.ts';
import { entryTree } from '../../model/lookup.ts';
import type { Json, Project } from '../../model/project.ts';
import { reachableTrees } from '../../model/references.ts';
import { type ProjectTask, projectTasks } from '../../model/tasks.ts';
import { coreNodes } from './node-set.ts';

const TYPES: Readonly<Record<ArgumentKind, string>> = {
  int: 'number',
  float: 'number',
  bool: 'boolean',
  string: 'string',
  enum: 'string',
  key: 'unknown',
};

const PLAIN_NAME = /^[A-Za-z_]\w*$/;

/** These may name a property, but not a tuple's element. */
const RESERVED =
  `break case catch class const continue debugger default delete do else enum export extends false
  finally for function if import in instanceof new null return super switch this throw true try typeof var void
  while with`.split(/\s+/);

function union(types: readonly string[]): string {
  return types.length === 0 || types.includes('unknown') ? 'unknown' : [...new Set(types)].join(' | ');
}

function quoted(text: string): string {
  return JSON.stringify(text).replaceAll('\u2028', '\\u2028').replaceAll('\u2029', '\\u2029');
}

function property(name: string): string {
  return PLAIN_NAME.test(name) ? name : quoted(name);
}

/** A starting value shows only what it holds: null, `[]` and `{}` leave the rest to the game. */
function typeOfValue(value: Json): string {
  if (value === null) return 'unknown';
  if (typeof value !== 'object') return typeof value;
  if (Array.isArray(value)) return `Array<${union(value.map(typeOfValue))}>`;
  const fields = Object.entries(value).map(([name, field]) => `${property(name)}: ${typeOfValue(field)}`);
  return fields.length > 0 ? `{ ${fields.join('; ')} }` : 'Record<string, unknown>';
}

function boardLines(project: Project): string[] {
  const types = new Map(project.blackboard.map(({ key, value }) => [key, typeOfValue(value)]));
  for (const key of keyUses(project, coreNodes).keys()) if (!types.has(key)) types.set(key, 'unknown');
  return [...types].map(([key, type]) => `  ${property(key)}: ${type};`);
}

function typeOfArgument(argument: Argument, project: Project): string {
  const name = keyOf(argument);
  if (!name) return TYPES[kindOf(argument)];
  const [key, ...fields] = pathOf(name, dottedKeys(project));
  let value: unknown = project.blackboard.find((declared) => declared.key === key)?.value;
  for (const field of fields) {
    if (!isRecord(value) || !Object.hasOwn(value, field)) return 'unknown';
    value = value[field];
  }
  return `B${[key, ...fields].map((part) => `[${quoted(part)}]`).join('')}`;
}

/** What the nodes really pass, or else what the declaration says. */
function argumentsType({ declaration, uses }: ProjectTask, project: Project): string {
  const declared = declaration?.parameters ?? [];
  const passed = uses
    .filter(({ live }) => live)
    .map(({ node }) => node.args.map((argument) => typeOfArgument(argument, project)));
  const calls = passed.length > 0 ? passed : [declared.map(({ kind }) => TYPES[kind])];
  const labels: string[] = [];
  const length = calls.reduce((most, call) => Math.max(most, call.length), 0);
  const elements = Array.from({ length }, (_, at) => {
    const name = declared[at]?.name ?? '';
    labels.push(unusedName(PLAIN_NAME.test(name) ? name : `argument${at + 1}`, [...RESERVED, ...labels]));
    const optional = calls.some((call) => call.length <= at) ? '?' : '';
    return `${labels[at]}${optional}: ${union(calls.flatMap((call) => call[at] ?? []))}`;
  });
  return `readonly [${elements.join(', ')}]`;
}

function taskLines(project: Project): string[] {
  const entry = entryTree(project, coreNodes);
  const running = new Set(entry ? reachableTrees(project, [entry], coreNodes) : project.trees);
  return projectTasks(project, coreNodes).flatMap((task) => {
    const description = task.declaration?.description?.replaceAll(/\s+/g, ' ').replaceAll('*/', '*\\/');
    const optional = task.uses.some(({ live, tree }) => live && running.has(tree)) ? '' : '?';
    return [
      ...(description ? [`  /** ${description} */`] : []),
      `  ${property(task.name)}${optional}: Task<Actor, B, ${argumentsType(task, project)}>;`,
    ];
  });
}

export function writeTypes(project: Project): string {
  const tasks = taskLines(project);
  return [
    '// Exported by Tickwood. Export it again when the project changes.',
    "import type { Task } from 'tickwood';",
    '',
    '/** Keys have the type of their starting value. Extend it to narrow those that are unknown. */',
    'export interface Board {',
    ...boardLines(project),
    '}',
    '',
    '/** For `compile`. Tasks that the entry tree never reaches are optional. */',
    'export type Tasks<Actor, B extends Board = Board> = {',
    ...(tasks.length > 0 ? tasks : ['  [name: string]: Task<Actor, B>;']),
    '};',
    '',
  ].join('\n');
}
