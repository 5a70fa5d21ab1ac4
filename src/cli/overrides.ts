import { InvalidArgumentError } from 'commander';
import { dialectOf } from '../dialects/loader.ts';
import { declareKey } from '../model/edits/simulation.ts';
import { entryTree, isEntryGuessed, treeNamed } from '../model/lookup.ts';
import { type PortValue, withPort } from '../model/ports.ts';
import type { Json, Project } from '../model/project.ts';
import { rolesOf } from '../model/world.ts';
import { UsageError } from './output.ts';

/** The options that change a project for one command. */
export interface Overrides {
  readonly tree?: string;
  readonly set?: readonly PortValue[];
  readonly setting?: readonly PortValue[];
}

/** Parses a repeatable `NAME=VALUE`. The value may hold further `=`. */
export function addAssignment(text: string, given: readonly PortValue[] = []): PortValue[] {
  const [, name, value] = /^([^=]+)=(.*)$/s.exec(text) ?? [];
  if (name === undefined || value === undefined)
    throw new InvalidArgumentError('Write a name, = and a value.');
  if (given.some((other) => other.name === name))
    throw new InvalidArgumentError(`${name} already has a value.`);
  return [...given, { name, value }];
}

function jsonOrText(text: string): Json {
  try {
    return JSON.parse(text) as Json;
  } catch {
    return text;
  }
}

function withSetting(project: Project, { name, value }: PortValue): Project {
  const { title, settings = [] } = dialectOf(project);
  const setting = settings.find((candidate) => candidate.name === name);
  if (!setting) {
    const names = settings.map((other) => other.name).join(', ');
    throw new UsageError(
      `${title} has no setting named ${name}. ${names ? `There are: ${names}.` : 'It has none.'}`,
    );
  }
  const choices = setting.choices?.map(([choice]) => choice);
  if (choices && !choices.includes(value))
    throw new UsageError(`${name} cannot be "${value}". Choose from: ${choices.join(', ')}.`);
  return { ...project, settings: withPort(project.settings, name, value) };
}

function withEntry(project: Project, entry: string): Project {
  if (rolesOf(project, dialectOf(project))[0]?.character)
    throw new UsageError('--tree does not apply: each character of the world runs its own tree.');
  if (treeNamed(project, entry)) return { ...project, entry };
  const names = project.trees.map(({ name }) => name).join(', ');
  throw new UsageError(
    `There is no tree named "${entry}". ${names ? `Choose from: ${names}.` : 'The project has none.'}`,
  );
}

/** Throws a `UsageError` that lists the choices, if the project has no such tree or setting. */
export function withOverrides(project: Project, { tree, set = [], setting = [] }: Overrides): Project {
  return set.reduce(
    (changed, { name, value }) => declareKey(changed, name, jsonOrText(value)),
    setting.reduce(withSetting, tree === undefined ? project : withEntry(project, tree)),
  );
}

/** Says which of several trees runs, if neither the files nor the user chose it. */
export function entryNotice(project: Project): string[] {
  const dialect = dialectOf(project);
  const tree = isEntryGuessed(project, dialect) && entryTree(project, dialect);
  return tree ? [`No entry is named, so ${tree.name} runs. Choose another with --tree.`] : [];
}
