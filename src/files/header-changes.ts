// Merges the headers of other engines' files into a project, and splits the project's header among them again.
import { patched } from '../model/edits/update.ts';
import {
  type Header,
  firstOfEachKey,
  headerOf,
  isSameData,
  keysBeyond,
  mergeHeaders,
  tasksByName,
} from '../model/header.ts';
import { portValue, withPort } from '../model/ports.ts';
import type { Project } from '../model/project.ts';
import type { Source } from './document.ts';

type Settings = Header['settings'];

/** Makes the changes from `before` to `after` one by one, since settings may be kept in different files. */
function withSettingChanges(settings: Settings, before: Settings, after: Settings): Settings {
  return [...(before ?? []), ...(after ?? [])]
    .filter(({ name }) => portValue(before, name) !== portValue(after, name))
    .reduce<Settings>((changed, { name }) => withPort(changed, name, portValue(after, name)), settings);
}

/** The project, with the scripts' header filling in whatever it does not set itself. */
export function withHeader(
  project: Project,
  { entry, settings, tasks = [], blackboard = [] }: Header,
): Project {
  const own = tasksByName(project);
  return patched<Project>(project, {
    entry: project.entry ?? entry,
    settings: withSettingChanges(settings, [], project.settings),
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
    settings: withSettingChanges(project.settings, before.settings, after.settings),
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
    settings: withSettingChanges(own.settings, then.settings, project.settings),
    tasks: source === taskHome ? [...kept, ...added] : kept,
  });
}
