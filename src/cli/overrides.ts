import { InvalidArgumentError } from 'commander';
import { dialectOf } from '../dialects/loader.ts';
import { entryTree, isEntryGuessed } from '../model/lookup.ts';
import type { PortValue } from '../model/ports.ts';
import type { Project } from '../model/project.ts';
import { type Overrides, withOverrides } from '../model/overrides.ts';
import { Refusal } from '../model/problem.ts';
import { UsageError } from './output.ts';

export type { Overrides };

/** Parses a repeatable `NAME=VALUE`. The value may hold further `=`. */
export function addAssignment(text: string, given: readonly PortValue[] = []): PortValue[] {
  const [, name, value] = /^([^=]+)=(.*)$/s.exec(text) ?? [];
  if (name === undefined || value === undefined)
    throw new InvalidArgumentError('Write a name, = and a value.');
  if (given.some((other) => other.name === name))
    throw new InvalidArgumentError(`${name} already has a value.`);
  return [...given, { name, value }];
}

/** Throws a `UsageError` that lists the choices, if the project has no such tree or setting. */
export function withOptions(project: Project, overrides: Overrides): Project {
  try {
    return withOverrides(project, dialectOf(project), overrides);
  } catch (error) {
    throw error instanceof Refusal ? new UsageError(error.message) : error;
  }
}

/** Each option by itself, with the words that gave it. */
export function eachOption({
  tree,
  set = [],
  setting = [],
}: Overrides): [words: string, option: Overrides][] {
  return [
    ...(tree === undefined ? [] : [[`--tree ${tree}`, { tree }] as [string, Overrides]]),
    ...set.map((one): [string, Overrides] => [`--set ${one.name}=${one.value}`, { set: [one] }]),
    ...setting.map((one): [string, Overrides] => [`--setting ${one.name}=${one.value}`, { setting: [one] }]),
  ];
}

/** Says which of several trees runs, if neither the files nor the user chose it. */
export function entryNotice(project: Project): string[] {
  const dialect = dialectOf(project);
  const tree = isEntryGuessed(project, dialect) && entryTree(project, dialect);
  return tree ? [`No entry is named, so ${tree.name} runs. Choose another with --tree.`] : [];
}
