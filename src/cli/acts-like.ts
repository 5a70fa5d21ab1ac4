import { InvalidArgumentError } from 'commander';
import { dialectOf } from '../dialects/loader.ts';
import { groupBy } from '../model/lists.ts';
import type { PortValue } from '../model/ports.ts';
import type { Problem } from '../model/problem.ts';
import type { Project } from '../model/project.ts';
import { customNodes, standInPorts, standInsFor } from '../model/stand-ins.ts';
import type { TaskBehaviour } from '../model/task-behaviour.ts';
import { addAssignment } from './overrides.ts';

export type StandIn = Extract<TaskBehaviour, { kind: 'actsLike' }>;

export function addStandIn(text: string, chosen: readonly StandIn[] = []): StandIn[] {
  const [head = '', ...assignments] = text.split(/,(?=\w+=)/);
  const [, task, type] = /^(.+)=([^=]+)$/s.exec(head) ?? [];
  if (task === undefined || type === undefined)
    throw new InvalidArgumentError('Write your node, = and a built-in type, as in give_up=time_limiter.');
  if (chosen.some((other) => other.task === task))
    throw new InvalidArgumentError(`${task} already acts like something.`);
  const ports = assignments.reduce<PortValue[]>((given, one) => addAssignment(one, given), []);
  return [...chosen, { task, kind: 'actsLike', type, ...(ports.length > 0 && { ports }) }];
}

function typesFor(project: Project, name: string): string[] {
  return standInsFor(project, dialectOf(project), name).map(({ type }) => type);
}

function portNames(project: Project, type: string): string[] {
  const dialect = dialectOf(project);
  return standInPorts(project, dialect, dialect.nodeTypes.get(type)!).map(({ name }) => name);
}

/** Why the project cannot take this stand-in, if it cannot. */
export function standInFault(project: Project, { task, type, ports = [] }: StandIn): string | undefined {
  const names = [...new Set(customNodes(project, dialectOf(project)).map(({ name }) => name))];
  if (!names.includes(task)) {
    const known = names.length > 0 ? `There are: ${names.join(', ')}.` : 'The project has none.';
    return `No composite or decorator of your own is named ${task}. ${known}`;
  }
  const types = typesFor(project, task);
  if (!types.includes(type)) return `${task} cannot act like ${type}. Choose from: ${types.join(', ')}.`;
  const known = portNames(project, type);
  const unknown = ports.find(({ name }) => !known.includes(name));
  return (
    unknown &&
    `${type} has no port named ${unknown.name}. ${known.length > 0 ? `There are: ${known.join(', ')}.` : 'It has none.'}`
  );
}

/** What to type to clear the problems that keep the run from starting. */
export function optionAdvice(project: Project, blockers: readonly Problem[]): string[] {
  const names = new Set(blockers.flatMap(({ code, cause }) => (code === 'no-stand-in' && cause) || []));
  const chosen = project.behaviours
    .filter(({ task }) => names.has(task))
    .filter((one) => one.kind === 'actsLike');
  const incomplete = chosen.filter(({ task, type }) => typesFor(project, task).includes(type));
  for (const { task } of incomplete) names.delete(task);
  const byTypes = groupBy([...names], (name) => typesFor(project, name).join(', '));
  return [
    ...[...byTypes].map(
      ([types, alike]) =>
        `Add ${alike.map((name) => `--acts-like ${name}=TYPE`).join(' ')}, where TYPE is one of: ${types}.`,
    ),
    ...incomplete.map(
      ({ task, type }) =>
        `Give the value after a comma: --acts-like ${task}=${type},${portNames(project, type)[0]}=VALUE`,
    ),
    ...(blockers.some(({ code }) => code === 'needs-stub') ? ['Give it one with --stub.'] : []),
  ];
}
