import type { Dialect } from './dialect.ts';
import { declareKey } from './edits/simulation.ts';
import { treeNamed } from './lookup.ts';
import { type PortValue, withPort } from './ports.ts';
import { Refusal } from './problem.ts';
import type { Json, Project } from './project.ts';
import { rolesOf } from './world.ts';

/** The options that change a project for one command. */
export interface Overrides {
  readonly tree?: string;
  readonly set?: readonly PortValue[];
  readonly setting?: readonly PortValue[];
}

function jsonOrText(text: string): Json {
  try {
    return JSON.parse(text) as Json;
  } catch {
    return text;
  }
}

function withSetting(project: Project, dialect: Dialect, { name, value }: PortValue): Project {
  const { title, settings = [] } = dialect;
  const setting = settings.find((candidate) => candidate.name === name);
  if (!setting) {
    const names = settings.map((other) => other.name).join(', ');
    throw new Refusal(
      `${title} has no setting named ${name}. ${names ? `There are: ${names}.` : 'It has none.'}`,
    );
  }
  const choices = setting.choices?.map(([choice]) => choice);
  if (choices && !choices.includes(value))
    throw new Refusal(`${name} cannot be "${value}". Choose from: ${choices.join(', ')}.`);
  return { ...project, settings: withPort(project.settings, name, value) };
}

function withEntry(project: Project, dialect: Dialect, entry: string): Project {
  if (rolesOf(project, dialect)[0]?.character)
    throw new Refusal('--tree does not apply: each character of the world runs its own tree.');
  if (treeNamed(project, entry)) return { ...project, entry };
  const names = project.trees.map(({ name }) => name).join(', ');
  throw new Refusal(
    `There is no tree named "${entry}". ${names ? `Choose from: ${names}.` : 'The project has none.'}`,
  );
}

/** Throws a `Refusal` that lists the choices, if the project has no such tree or setting. */
export function withOverrides(
  project: Project,
  dialect: Dialect,
  { tree, set = [], setting = [] }: Overrides,
): Project {
  return set.reduce(
    (changed, { name, value }) => declareKey(changed, name, jsonOrText(value)),
    setting.reduce(
      (changed, given) => withSetting(changed, dialect, given),
      tree === undefined ? project : withEntry(project, dialect, tree),
    ),
  );
}
