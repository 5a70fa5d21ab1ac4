import { InvalidArgumentError } from 'commander';
import { dialectOf } from '../dialects/loader.ts';
import { locate } from '../model/lookup.ts';
import type { Problem } from '../model/problem.ts';
import type { Project } from '../model/project.ts';
import { customNodes, standInsFor } from '../model/stand-ins.ts';
import type { TaskBehaviour } from '../model/task-behaviour.ts';

export type StandIn = Extract<TaskBehaviour, { kind: 'actsLike' }>;

export function addStandIn(text: string, chosen: readonly StandIn[] = []): StandIn[] {
  const [, task, type] = /^(.+)=([^=]+)$/s.exec(text) ?? [];
  if (task === undefined || type === undefined)
    throw new InvalidArgumentError('Write your node, = and a built-in type, as in give_up=time_limiter.');
  if (chosen.some((other) => other.task === task))
    throw new InvalidArgumentError(`${task} already acts like something.`);
  return [...chosen, { task, kind: 'actsLike', type }];
}

function typesFor(project: Project, name: string): string[] {
  return standInsFor(project, dialectOf(project), name).map(({ type }) => type);
}

/** Why the project cannot take this stand-in, if it cannot. */
export function standInFault(project: Project, { task, type }: StandIn): string | undefined {
  const names = [...new Set(customNodes(project, dialectOf(project)).map(({ name }) => name))];
  if (!names.includes(task)) {
    const known = names.length > 0 ? `There are: ${names.join(', ')}.` : 'The project has none.';
    return `No composite or decorator of your own is named ${task}. ${known}`;
  }
  const types = typesFor(project, task);
  return types.includes(type)
    ? undefined
    : `${task} cannot act like ${type}. Choose from: ${types.join(', ')}.`;
}

/** The option that would clear a problem which keeps the run from starting. */
export function optionAdvice(project: Project, { code, node: id }: Problem): string | undefined {
  const node = id && locate(project, id)?.node;
  if (!node) return undefined;
  if (code === 'needs-stub') return 'Give it one with --stub.';
  if (code !== 'no-stand-in' || node.name === undefined) return undefined;
  return `Add --acts-like ${node.name}=TYPE, where TYPE is one of: ${typesFor(project, node.name).join(', ')}.`;
}
