import { type Argument, type ArgumentKind, kindOf } from '../../model/argument.ts';
import { unusedName } from '../../model/ids.ts';
import { InputError } from '../../model/problem.ts';
import type { Project } from '../../model/project.ts';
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

const DEFAULTS: Readonly<Record<string, string>> = { int: '0', float: '0.0', bool: 'false', String: '""' };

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

/** The narrowest type that takes them all. */
function commonType(kinds: readonly ArgumentKind[]): string {
  const types = new Set(kinds.map((kind) => TYPES[kind]));
  if (types.has('float')) types.delete('int');
  return types.size === 1 ? [...types][0]! : 'Variant';
}

/** One list serves every use: a parameter that some use leaves out has a default. */
function parameterList({ declaration, uses }: ProjectTask): string[] {
  const declared = declaration?.parameters ?? [];
  const calls: (readonly Argument[])[] = uses.filter(({ live }) => live).map(({ node }) => node.args);
  const length = calls.reduce((most, args) => Math.max(most, args.length), declared.length);
  const names: string[] = [];
  return Array.from({ length }, (_, at) => {
    const given = calls.flatMap((args) => (args[at] === undefined ? [] : kindOf(args[at])));
    // A key stands for a value of its parameter's declared kind.
    const kinds = declared[at] ? [declared[at].kind, ...given.filter((kind) => kind !== 'key')] : given;
    const type = commonType(kinds);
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
function methodsOf(task: ProjectTask): string[][] {
  const { name, declaration } = task;
  const parameters = ['task: TickwoodTask', ...parameterList(task)].join(', ');
  const head = [
    ...(declaration?.description ? commentLines(declaration.description) : []),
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

export function writeGdscript(project: Project): string {
  const tasks = projectTasks(project, coreNodes).filter(
    ({ declaration, uses }) => declaration !== undefined || uses.some(({ live }) => live),
  );
  refuseClashes(tasks);
  return `${[HEADER, ...tasks.flatMap(methodsOf)].map((lines) => lines.join('\n')).join('\n\n\n')}\n`;
}
