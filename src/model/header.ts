// Another engine's file may say more than its trees. This is how that is merged into a project, and dealt out again.
import type { Source } from './document.ts';
import { patched } from './edits/update.ts';
import { isRecord } from './json/header.ts';
import type { KeyDeclaration, Project, TaskDeclaration } from './project.ts';

/** What a file says besides its trees. */
export type Header = Partial<Pick<Project, 'entry' | 'settings' | 'tasks' | 'blackboard'>>;

export function headerOf({ entry, settings, tasks, blackboard }: Header): Header {
  return patched<Header>(
    {},
    { entry, settings, tasks, blackboard: blackboard?.length ? blackboard : undefined },
  );
}

function inKeyOrder(_: string, value: unknown): unknown {
  return isRecord(value)
    ? Object.fromEntries(Object.entries(value).toSorted(([first], [second]) => (first < second ? -1 : 1)))
    : value;
}

export function isSameData(first: unknown, second: unknown): boolean {
  return first === second || JSON.stringify(first, inKeyOrder) === JSON.stringify(second, inKeyOrder);
}

export function tasksByName({ tasks = [] }: Header): Map<string, TaskDeclaration> {
  return new Map(tasks.map((task) => [task.name, task]));
}

/** Copies of a declaration go stale, so they need not agree: the fullest holds. Otherwise the first to speak does. */
export function mergeHeaders(headers: readonly Header[]): Header {
  const fullness = ({ ports }: TaskDeclaration): number => ports?.length ?? -1;
  const tasks = new Map<string, TaskDeclaration>();
  for (const task of headers.flatMap((header) => header.tasks ?? [])) {
    const earlier = tasks.get(task.name);
    if (!earlier || fullness(task) > fullness(earlier)) tasks.set(task.name, task);
  }
  return headerOf({
    entry: headers.find(({ entry }) => entry !== undefined)?.entry,
    settings: headers.find(({ settings }) => settings)?.settings,
    tasks: [...tasks.values()],
    blackboard: firstOfEachKey(headers.flatMap(({ blackboard = [] }) => blackboard)),
  });
}

function firstOfEachKey(keys: readonly KeyDeclaration[]): KeyDeclaration[] {
  const seen = new Set<string>();
  return keys.filter(({ key }) => !seen.has(key) && seen.add(key));
}

/** Those of the keys that the header does not give just so. */
export function keysBeyond(keys: readonly KeyDeclaration[], { blackboard = [] }: Header): KeyDeclaration[] {
  const given = new Map(blackboard.map((declared) => [declared.key, declared]));
  return keys.filter((declared) => !isSameData(declared, given.get(declared.key)));
}

/** The project with what its scripts say, wherever it says nothing itself. */
export function withHeader(
  project: Project,
  { entry, settings, tasks = [], blackboard = [] }: Header,
): Project {
  const own = tasksByName(project);
  return patched<Project>(project, {
    entry: project.entry ?? entry,
    settings: project.settings ?? settings,
    tasks: [...project.tasks, ...tasks.filter(({ name }) => !own.has(name))],
    blackboard: firstOfEachKey([...project.blackboard, ...blackboard]),
  });
}

/** The project after one script's header has been retyped. `others` are those of its other scripts. */
export function withHeaderChange(
  project: Project,
  before: Header,
  after: Header,
  others: readonly Header[],
): Project {
  const rest = mergeHeaders(others);
  const [was, now, elsewhere] = [tasksByName(before), tasksByName(after), tasksByName(rest)];
  const tasks = tasksByName(project);
  for (const name of new Set([...was.keys(), ...now.keys()])) {
    if (isSameData(was.get(name), now.get(name))) continue;
    const task = now.get(name) ?? elsewhere.get(name);
    if (task) tasks.set(name, task);
    else tasks.delete(name);
  }
  return patched<Project>(project, {
    entry: before.entry === after.entry ? project.entry : (after.entry ?? rest.entry),
    settings: isSameData(before.settings, after.settings) ? project.settings : after.settings,
    tasks: isSameData(project.tasks, [...tasks.values()]) ? project.tasks : [...tasks.values()],
    blackboard: isSameData(before.blackboard, after.blackboard)
      ? project.blackboard
      : firstOfEachKey([
          ...keysBeyond(project.blackboard, before),
          ...(after.blackboard ?? []),
          ...(rest.blackboard ?? []),
        ]),
  });
}

/**
 * What one of the project's files should say now: what it said, with the changes made to the project since.
 * Every file takes the settings, one takes the entry, and a new declaration joins the first node model.
 */
export function headerFor(source: Source, files: readonly Source[], project: Project): Header {
  const { header: own = {}, projectHeader: then } = source;
  if (!then) return own;
  const firstWithTrees = files.find(({ ids }) => ids.length > 0) ?? files[0];
  const entryHome = files.find(({ header }) => header?.entry !== undefined) ?? firstWithTrees;
  const taskHome = files.find(({ header }) => header?.tasks?.some(({ ports }) => ports)) ?? firstWithTrees;
  const [was, now] = [tasksByName(then), tasksByName(project)];
  const kept = (own.tasks ?? []).flatMap((task) =>
    isSameData(was.get(task.name), now.get(task.name)) ? task : (now.get(task.name) ?? []),
  );
  const declared = tasksByName(mergeHeaders(files.map(({ header = {} }) => header)));
  const added = project.tasks.filter(({ name }) => !was.has(name) && !declared.has(name));
  return headerOf({
    entry: source === entryHome && then.entry !== project.entry ? project.entry : own.entry,
    settings: isSameData(then.settings, project.settings) ? own.settings : project.settings,
    tasks: source === taskHome ? [...kept, ...added] : kept,
  });
}
