import type { Dialect } from './dialect.ts';
import { declareKey } from './edits/simulation.ts';
import { patched } from './edits/update.ts';
import { pathOf } from './field-path.ts';
import { isSameData } from './header.ts';
import { isRecord } from './json/header.ts';
import { treeById, treeNamed } from './lookup.ts';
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

/** In a dialect with Set, the name may be a path of fields, as it may there. */
function withValue(project: Project, dialect: Dialect, name: string, value: Json): Project {
  const values = new Map(project.blackboard.map((entry) => [entry.key, entry.value]));
  const hasSet = [...dialect.nodeTypes.values()].some(
    ({ parameters }) => parameters[0]?.holds === 'writtenKey',
  );
  const [key, ...fields] = hasSet ? pathOf(name, values) : [name];
  const replaced = (owner: Json, [field, ...rest]: readonly string[]): Json => {
    if (field === undefined) return value;
    if (owner !== null && !isRecord(owner))
      throw new Refusal(`${name} cannot be set: ${JSON.stringify(owner)} has no fields.`);
    const old = new Map(Object.entries(owner ?? {})).get(field) as Json | undefined;
    return { ...(owner as object), [field]: replaced(old ?? null, rest) };
  };
  return declareKey(project, key, replaced(values.get(key) ?? null, fields));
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
    (changed, { name, value }) => withValue(changed, dialect, name, jsonOrText(value)),
    setting.reduce(
      (changed, given) => withSetting(changed, dialect, given),
      tree === undefined ? project : withEntry(project, dialect, tree),
    ),
  );
}

/** The items, with each that is still as in `shown` put back as it is in `plain`. */
function restored<Item>(
  lists: readonly (readonly Item[] | undefined)[],
  nameOf: (item: Item) => string,
): Item[] {
  const [items = [], plain = [], shown = []] = lists;
  return items.flatMap((item) => {
    const [was, given] = [plain, shown].map((list) => list.find((other) => nameOf(other) === nameOf(item)));
    return was === given || !isSameData(item, given) ? item : (was ?? []);
  });
}

/** Takes out of an edited project what overrides changed from `plain` to `shown`, unless it has changed again since. */
export function withoutOverrides(edited: Project, plain: Project, shown: Project): Project {
  const entryNow = (project: Project): string | undefined =>
    treeById(edited, treeNamed(project, project.entry)?.id)?.name;
  const projects = [edited, plain, shown];
  const settings = restored(
    projects.map((project) => project.settings),
    ({ name }) => name,
  );
  return patched<Project>(edited, {
    entry: plain.entry !== shown.entry && edited.entry === entryNow(shown) ? entryNow(plain) : edited.entry,
    settings: settings.length > 0 ? settings : undefined,
    blackboard: restored(
      projects.map((project) => project.blackboard),
      ({ key }) => key,
    ),
  });
}
