import {
  type Argument,
  convertArgument,
  formatArgument,
  keyOf,
  kindOf,
  valueOf,
} from '../../../model/argument.ts';
import { unusedName } from '../../../model/ids.ts';
import { InputError } from '../../../model/problem.ts';
import type { Project } from '../../../model/project.ts';
import { type ProjectTask, projectTasks, startingArgument } from '../../../model/tasks.ts';
import { coreNodes } from '../node-set.ts';
import { excerpt } from './mistakes.ts';
import { isPlainTaskName } from './spelling.ts';
import { UNITY_ENUMS, UNITY_MEMBERS, UNITY_MESSAGES, UNITY_TYPES } from './unity-names.ts';
import { isIdentifier } from './words.ts';

const RESERVED = new Set(
  `abstract as base bool break byte case catch char checked class const continue decimal default delegate do
  double else enum event explicit extern false finally fixed float for foreach goto if implicit in int interface
  internal is lock long namespace new null object operator out override params private protected public readonly
  ref return sbyte sealed short sizeof stackalloc static string struct switch this throw true try typeof uint ulong
  unchecked unsafe ushort using virtual void volatile while __arglist __makeref __reftype __refvalue`.split(
    /\s+/,
  ),
);

const UNITY_NAMES = new Set([...UNITY_MEMBERS, ...UNITY_ENUMS, ...UNITY_TYPES]);

const escaped = (name: string): string => (RESERVED.has(name) ? `@${name}` : name);
const indented = (line: string): string => line && `    ${line}`;

/** The words of any text as one identifier, or nothing if it has none. */
function identifierFrom(text: string): string {
  const [first = '', ...others] = text.match(/[\p{L}\p{Mn}\p{Mc}\p{Nd}_]+/gu) ?? [];
  const joined = first + others.map(capitalised).join('');
  return joined === '' || isIdentifier(joined) ? joined : `_${joined}`;
}

function capitalised(word: string): string {
  return word.charAt(0).toUpperCase() + word.slice(1);
}

/** Splits at everything that C# takes for the end of a line. */
function commentLines(text: string): string[] {
  return text.split(/\r\n|[\n\r\u0085\u2028\u2029]/).map((line) => `// ${line}`.trimEnd());
}

/** The arguments of each call. A key stands for a value of its parameter's kind, in the task or else in the tree. */
function callsOf({ declaration, uses }: ProjectTask): (readonly Argument[])[] {
  const declared = declaration?.parameters.map(startingArgument);
  const calls = uses
    .filter(({ live }) => live)
    .map(({ node, tree }) =>
      node.args.map((argument, at) => {
        const key = keyOf(argument);
        const passed = tree.parameters?.find(({ name }) => name === key);
        if (key === undefined) return argument;
        return (
          declared?.[at] ??
          (passed && passed.kind !== 'key'
            ? convertArgument(startingArgument(passed), passed.kind)
            : argument)
        );
      }),
    );
  return calls.length === 0 && declared ? [declared] : calls;
}

function obstacles(name: string, calls: readonly (readonly Argument[])[]): string[] {
  const task = `Task "${excerpt(name)}"`;
  const found = calls.flat().flatMap((argument) => {
    const [kind, shown] = [kindOf(argument), excerpt(formatArgument(argument))];
    if (kind === 'key')
      return `${task} takes ${shown}, whose type is unknown. Declare that parameter with a type.`;
    const parts = String(valueOf(argument)).split('.');
    const sound = kind !== 'enum' || (parts.length > 1 && parts.every(isIdentifier));
    return sound ? [] : `${task} takes "${shown}", which is not of the form Type.Member.`;
  });
  if (!isIdentifier(name))
    found.unshift(`${task} needs a name of letters, digits and _, with no digit first.`);
  else if (!isPlainTaskName(name)) found.unshift(`${task} needs a name that Panda does not use itself.`);
  return [...new Set(found)];
}

function typeOf(argument: Argument): string {
  const kind = kindOf(argument);
  return kind === 'enum' ? formatArgument(argument).split('.').slice(0, -1).map(escaped).join('.') : kind;
}

/** Panda finds a method and an enum by the script's own words, so only the user can rename them. */
function clashOf(name: string, args: readonly Argument[]): string | undefined {
  if (UNITY_NAMES.has(name)) return `it would hide Unity's ${name}. Rename the task`;
  if (UNITY_MESSAGES.test(name)) return 'Unity would also call it, outside the tree. Rename the task';
  const type = args.map(typeOf).find((candidate) => UNITY_TYPES.has(candidate));
  return type && `an enum named ${type} would hide Unity's ${type}. Rename the enum`;
}

function member({ name, declaration }: ProjectTask, args: readonly Argument[], taskClass: string): string[] {
  const names: string[] = [];
  const parameters = args.map((argument, at) => {
    const wanted = identifierFrom(declaration?.parameters[at]?.name ?? '') || `argument${at + 1}`;
    names.push(unusedName(wanted, ['Task', ...UNITY_NAMES, ...names]));
    return `${typeOf(argument)} ${escaped(names[at]!)}`;
  });
  const condition = declaration?.kind === 'condition';
  const clash = clashOf(name, args);
  if (clash) return [`#warning The task ${name} has no method here: ${clash} in the tree, and export again.`];
  return [
    ...(declaration?.description ? commentLines(declaration.description) : []),
    `[${taskClass}]`,
    `${condition ? 'bool' : 'void'} ${escaped(name)}(${parameters.join(', ')})`,
    '{',
    indented(condition ? 'return true;' : `${taskClass}.current.Succeed();`),
    '}',
  ];
}

function enumMembers(args: readonly Argument[]): Map<string, Set<string>> {
  const members = new Map<string, Set<string>>();
  for (const argument of args.filter((candidate) => kindOf(candidate) === 'enum')) {
    const type = typeOf(argument);
    members.set(
      type,
      (members.get(type) ?? new Set<string>()).add(escaped(formatArgument(argument).split('.').at(-1)!)),
    );
  }
  return members;
}

function enumLines([type, members]: [string, ReadonlySet<string>]): string[] {
  const list = [...members].join(', ');
  if (UNITY_ENUMS.has(type) || UNITY_TYPES.has(type)) return [];
  if (type.includes('.')) return [`// Your game must declare the enum ${type}, with ${list}.`, ''];
  return ['// Delete this if your game declares it already.', `public enum ${type} { ${list} }`, ''];
}

export function writeCsharp(project: Project): string {
  const tasks = projectTasks(project, coreNodes)
    .map((task) => ({ task, calls: callsOf(task) }))
    .filter(({ calls }) => calls.length > 0);
  const found = tasks.flatMap(({ task, calls }) => obstacles(task.name, calls));
  if (found.length > 0) throw new InputError('not-portable', found.join(' '));
  const enums = enumMembers(tasks.flatMap(({ calls }) => calls.flat()));
  const taken = [...tasks.map(({ task }) => task.name), ...enums.keys()];
  const className = unusedName(capitalised(identifierFrom(project.name)) || 'Agent', [
    ...taken,
    'Task',
    'PandaBehaviour',
    ...UNITY_NAMES,
  ]);
  const taskClass = taken.includes('Task') ? 'global::Panda.Task' : 'Task';
  const members = tasks.flatMap(({ task, calls }) => {
    const bySignature = new Map(calls.map((args) => [args.map(typeOf).join(), args]));
    return [...bySignature.values()].flatMap((args) => ['', ...member(task, args, taskClass)]);
  });
  return [
    'using Panda;',
    'using UnityEngine;',
    '',
    ...[...enums].flatMap(enumLines),
    `// Save this as ${className}.cs, and add it to the object that has the PandaBehaviour.`,
    '// An action runs on every tick until it calls Task.current.Succeed() or Task.current.Fail().',
    `public class ${className} : MonoBehaviour`,
    '{',
    ...members.slice(1).map(indented),
    '}',
    '',
  ].join('\n');
}
