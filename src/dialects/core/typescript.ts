import { isVector } from '../../engine/operators.ts';
import { type Argument, type ArgumentKind, keyOf, kindOf } from '../../model/argument.ts';
import { eventNames } from '../../model/events.ts';
import { pathOf } from '../../model/field-path.ts';
import { unusedName } from '../../model/ids.ts';
import { isRecord } from '../../model/json/header.ts';
import { isTreeKey, typeOfPath, visibleKeys } from '../../model/key-types.ts';
import { dottedKeys, keyUses } from '../../model/keys.ts';
import { entryTree } from '../../model/lookup.ts';
import type { Json, KeyDeclaration, KeyType, Project, Tree } from '../../model/project.ts';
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

const DECLARED_TYPES: Readonly<Record<KeyType, string>> = {
  number: 'number',
  bool: 'boolean',
  text: 'string',
  vector: '{ x: number; y: number; z?: number }',
  list: 'Array<unknown>',
};

/** Overloads, unlike a wider `Board`, leave such a task assignable to the `Task` that `compile` takes. */
const TREE_TASK = `interface TreeBlackboard<B, Own> {
  get<Key extends keyof Own>(key: Key): Own[Key];
  get<Key extends keyof B>(key: Key): B[Key];
  set<Key extends keyof Own>(key: Key, value: Own[Key]): void;
  set<Key extends keyof Omit<B, keyof Own>>(key: Key, value: B[Key]): void;
  has(key: keyof Own | keyof B): boolean;
  delete(key: keyof Own | keyof B): void;
  entries(): [string, unknown][];
}

type TreeCall<Actor, B, Args, Own, Result> = (
  actor: Actor,
  task: Omit<TaskContext<B, Args>, 'blackboard'> & { readonly blackboard: TreeBlackboard<B, Own> },
) => Result;

/** A task that also sees the parameters and locals of its tree. */
export type TreeTask<Actor, B, Args, Own> =
  | TreeCall<Actor, B, Args, Own, TaskResult>
  | { tick: TreeCall<Actor, B, Args, Own, TaskResult>; halt?: TreeCall<Actor, B, Args, Own, void> };
`;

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

/** A vector or a list has the shape of its starting value. A key that starts as null may be null. */
function typeOfKey({ value, type, oneOf }: KeyDeclaration): string {
  const showsShape = type === 'vector' ? isVector(value) : type === 'list' && Array.isArray(value);
  const declared = oneOf ? union(oneOf.map(quoted)) : type && !showsShape && DECLARED_TYPES[type];
  if (!declared) return typeOfValue(value);
  return value === null ? `${declared} | null` : declared;
}

function docLines(description: string | undefined): string[] {
  return description ? [`  /** ${description.replaceAll(/\s+/g, ' ').replaceAll('*/', '*\\/')} */`] : [];
}

function boardLines(project: Project): string[] {
  const declared = visibleKeys(project);
  const others = [...keyUses(project, coreNodes).keys()].filter((key) => !declared.has(key));
  return [
    ...project.blackboard.flatMap((entry) => [
      ...docLines(entry.description),
      `  ${property(entry.key)}: ${typeOfKey(entry)};`,
    ]),
    ...others.map((key) => `  ${property(key)}: unknown;`),
  ];
}

/** By name, the types of the tree's parameters and locals. */
function typesIn({ parameters = [], locals = [] }: Tree): Map<string, string> {
  return new Map([
    ...parameters.map(({ name, kind }) => [name, TYPES[kind]] as const),
    ...locals.map(({ key, value }) => [key, typeOfValue(value)] as const),
  ]);
}

/** The parameters and locals that the task's nodes see, if any. Where only some of their trees have a key, the others give the agent's. */
function treeKeysType({ uses }: ProjectTask, agentKeys: ReadonlySet<string>): string | undefined {
  const scopes = [...new Set(uses.flatMap(({ live, tree }) => (live ? tree : [])))].map(typesIn);
  const names = [...new Set(scopes.flatMap((scope) => [...scope.keys()]))];
  const fields = names.map((name) => {
    const outside = agentKeys.has(name) ? `B[${quoted(name)}]` : 'null';
    return `${property(name)}: ${union(scopes.map((scope) => scope.get(name) ?? outside))}`;
  });
  return fields.length > 0 ? `{ ${fields.join('; ')} }` : undefined;
}

function typeOfArgument(argument: Argument, project: Project, tree: Tree): string {
  const name = keyOf(argument);
  if (!name) return TYPES[kindOf(argument)];
  if (isTreeKey(tree, name)) return typesIn(tree).get(name) ?? 'unknown';
  const [key, ...fields] = pathOf(name, dottedKeys(project));
  let value: unknown = project.blackboard.find((declared) => declared.key === key)?.value;
  for (const field of fields) {
    if (!isRecord(value) || !Object.hasOwn(value, field))
      return typeOfPath(visibleKeys(project), name).type === 'number' ? 'number | null' : 'unknown';
    value = value[field];
  }
  return `B${[key, ...fields].map((part) => `[${quoted(part)}]`).join('')}`;
}

/** What the nodes really pass, or else what the declaration says. */
function argumentsType({ declaration, uses }: ProjectTask, project: Project): string {
  const declared = declaration?.parameters ?? [];
  const passed = uses
    .filter(({ live }) => live)
    .map(({ node, tree }) => node.args.map((argument) => typeOfArgument(argument, project, tree)));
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
  const agentKeys = new Set([
    ...project.blackboard.map(({ key }) => key),
    ...keyUses(project, coreNodes).keys(),
  ]);
  return projectTasks(project, coreNodes).flatMap((task) => {
    const optional = task.uses.some(({ live, tree }) => live && running.has(tree)) ? '' : '?';
    const [own, args] = [treeKeysType(task, agentKeys), argumentsType(task, project)];
    const type = own ? `TreeTask<Actor, B, ${args}, ${own}>` : `Task<Actor, B, ${args}>`;
    return [...docLines(task.declaration?.description), `  ${property(task.name)}${optional}: ${type};`];
  });
}

function namesType(comment: string, name: string, names: readonly string[]): string[] {
  return names.length > 0
    ? [`/** ${comment} */`, `export type ${name} = ${union(names.map(quoted))};`, '']
    : [];
}

export function writeTypes(project: Project): string {
  const tasks = taskLines(project);
  const hasTreeKeys = project.trees.some(({ parameters, locals }) => parameters ?? locals);
  return [
    '// Exported by Tickwood. Export it again when the project changes.',
    `import type { Task${hasTreeKeys ? ', TaskContext, TaskResult' : ''} } from 'tickwood';`,
    '',
    ...namesType(
      'For the `tree` option of `compile` and `spawn`.',
      'TreeName',
      project.trees.map(({ name }) => name),
    ),
    ...namesType('For `send`.', 'EventName', eventNames(project, coreNodes)),
    '/** Keys have their declared type, or that of their starting value. Extend it to narrow those that are unknown. */',
    'export interface Board {',
    ...boardLines(project),
    '}',
    '',
    ...(hasTreeKeys ? [TREE_TASK] : []),
    '/** For `compile`. Tasks that the entry tree never reaches are optional. */',
    'export type Tasks<Actor, B extends Board = Board> = {',
    ...(tasks.length > 0 ? tasks : ['  [name: string]: Task<Actor, B>;']),
    '};',
    '',
  ].join('\n');
}
