import { valueFault } from '../../engine/key-access.ts';
import { isVector } from '../../engine/operators.ts';
import { type Argument, type ArgumentKind, keyOf, kindOf } from '../../model/argument.ts';
import { eventNames } from '../../model/events.ts';
import { unusedName } from '../../model/ids.ts';
import { isTreeKey, treeKeys } from '../../model/key-types.ts';
import { InputError } from '../../model/problem.ts';
import type { KeyDeclaration, KeyType, Project, Tree } from '../../model/project.ts';
import { type ProjectTask, projectTasks } from '../../model/tasks.ts';
import { GODOT_NAMES } from './godot-names.ts';
import { coreNodes } from './node-set.ts';

const RESERVED =
  `task and as assert await bool break breakpoint class class_name const continue elif else enum
  extends false float for func if in int is match namespace not null or pass preload return self signal static
  super trait true var void when while yield`.split(/\s+/);

const TYPES: Readonly<Record<ArgumentKind, string>> = {
  int: 'int',
  float: 'float',
  bool: 'bool',
  string: 'String',
  enum: 'String',
  key: 'Variant',
};

const KEY_TYPES: Readonly<Record<KeyType, string>> = {
  number: 'float',
  bool: 'bool',
  text: 'String',
  vector: 'Vector2 or Vector3',
  list: 'Array',
};

const DEFAULTS: Readonly<Record<string, string>> = {
  int: '0',
  float: '0.0',
  bool: 'false',
  String: '""',
  Array: '[]',
  Vector2: 'Vector2.ZERO',
  Vector3: 'Vector3.ZERO',
};

const HEADER = [
  'extends Node',
  "## Change Node to your character's class, and give it a TickwoodAgent as a child.",
  '## An action is called on every tick for as long as it returns Tickwood.Status.RUNNING.',
];

/** The add-on finds a task's method by the same rule. */
function snakeCase(name: string): string {
  const spaced = name.replaceAll(/(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/g, ' ');
  const words = spaced.match(/[\p{L}\p{Mn}\p{Mc}\p{Nd}]+/gu) ?? [];
  return words.join('_').replaceAll(/[A-Z]/g, (capital) => capital.toLowerCase());
}

function commentLines(text: string): string[] {
  return text.split(/\r\n|[\n\r]/).map((line) => `## ${line.replaceAll(/[\p{Cc}\p{Cf}]/gu, ' ')}`.trimEnd());
}

function listLines(title: string, names: readonly string[]): string[] {
  return names.length > 0 ? commentLines(`${title}: ${names.join(', ')}.`) : [];
}

function typeOfKey({ value, type, oneOf }: KeyDeclaration): string {
  if (type === 'vector' && isVector(value)) return value.z === undefined ? 'Vector2' : 'Vector3';
  return oneOf ? 'String' : type ? KEY_TYPES[type] : 'Variant';
}

/** None of Godot's value types takes null, so a key that starts as null is a Variant. */
function typeOfArgument(argument: Argument, project: Project, tree: Tree): string {
  const name = keyOf(argument);
  if (name === undefined) return TYPES[kindOf(argument)];
  if (isTreeKey(tree, name)) {
    const type = treeKeys(tree).get(name)?.type;
    return type ? KEY_TYPES[type] : 'Variant';
  }
  const declared = project.blackboard.find(({ key }) => key === name);
  return declared && declared.value !== null && !valueFault(declared, declared.value)
    ? typeOfKey(declared)
    : 'Variant';
}

/** The narrowest type that takes them all. */
function commonType(all: readonly string[]): string {
  const types = new Set(all);
  if (types.has('float')) types.delete('int');
  return types.size === 1 ? [...types][0]! : 'Variant';
}

/** One list serves every use: a parameter that some use leaves out has a default. */
function parameterList({ declaration, uses }: ProjectTask, project: Project): string[] {
  const declared = declaration?.parameters ?? [];
  const calls = uses.filter(({ live }) => live);
  const length = calls.reduce((most, { node }) => Math.max(most, node.args.length), declared.length);
  const names: string[] = [];
  return Array.from({ length }, (_, at) => {
    // A key stands for a value of its parameter's declared kind.
    const stated = declared[at] && declared[at].kind !== 'key' ? [TYPES[declared[at].kind]] : [];
    const given = calls.flatMap(({ node: { args }, tree }) =>
      args[at] === undefined ? [] : (keyOf(args[at]) && stated[0]) || typeOfArgument(args[at], project, tree),
    );
    const type = commonType([...stated, ...given]);
    const wanted = snakeCase(declared[at]?.name ?? '');
    names.push(
      unusedName(/^\p{L}/u.test(wanted) ? wanted : `argument${at + 1}`, [
        ...RESERVED,
        ...GODOT_NAMES,
        ...names,
      ]),
    );
    return `${names[at]}: ${type}${given.length < calls.length ? ` = ${DEFAULTS[type] ?? 'null'}` : ''}`;
  });
}

/** The prefix keeps a task such as Rotate or Hide from clashing with a method of Godot's. */
function methodsOf(task: ProjectTask, project: Project): string[][] {
  const { name, declaration } = task;
  const parameters = ['task: TickwoodTask', ...parameterList(task, project)].join(', ');
  const seen = new Set(task.uses.flatMap(({ live, tree }) => (live ? [...treeKeys(tree).keys()] : [])));
  const head = [
    ...(declaration?.description ? commentLines(declaration.description) : []),
    ...listLines('Parameters and locals on its blackboard', [...seen]),
    '@warning_ignore("unused_parameter")',
  ];
  const signature = `func task_${snakeCase(name)}(${parameters})`;
  if (declaration?.kind === 'condition') return [[...head, `${signature} -> bool:`, '\treturn true']];
  return [
    [...head, `${signature} -> Tickwood.Status:`, '\treturn Tickwood.Status.SUCCEEDED'],
    [`func _on_${snakeCase(name)}_halted() -> void:`, '\tpass'],
  ];
}

function refuseClashes(tasks: readonly ProjectTask[]): void {
  const owners = new Map<string, string>();
  const clashes = tasks.flatMap(({ name }) => {
    const owner = owners.get(snakeCase(name));
    owners.set(snakeCase(name), name);
    if (owner === undefined) return [];
    return `The tasks "${owner}" and "${name}" would both be the method task_${snakeCase(name)}. Rename one.`;
  });
  if (clashes.length > 0) throw new InputError('not-portable', clashes.join(' '));
}

function keyLines(declaration: KeyDeclaration): string[] {
  const { key, oneOf, team, description } = declaration;
  const facts = [
    typeOfKey(declaration),
    oneOf?.map((text) => JSON.stringify(text)).join(' or '),
    team && 'team',
  ];
  return commentLines(
    `- ${key} (${facts.filter(Boolean).join(', ')})${description ? `: ${description}` : ''}`,
  );
}

/** What the game's own code names. */
function projectLines(project: Project): string[] {
  const trees = project.trees.length > 1 ? project.trees.map(({ name }) => name) : [];
  const keys = project.blackboard.flatMap(keyLines);
  return [
    ...listLines('Trees', trees),
    ...listLines('Events', eventNames(project, coreNodes)),
    ...(keys.length > 0 ? ['## Keys:', ...keys] : []),
  ];
}

export function writeGdscript(project: Project): string {
  const tasks = projectTasks(project, coreNodes).filter(
    ({ declaration, uses }) => declaration !== undefined || uses.some(({ live }) => live),
  );
  refuseClashes(tasks);
  const parts = [[...HEADER, ...projectLines(project)], ...tasks.flatMap((task) => methodsOf(task, project))];
  return `${parts.map((lines) => lines.join('\n')).join('\n\n\n')}\n`;
}
