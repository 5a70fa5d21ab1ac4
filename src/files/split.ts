// The reverse of merging: deals a project out to the JSON files that it came from.
import { isSameData, keysBeyond, mergeHeaders, tasksByName } from '../model/header.ts';
import { NAMED_LIST_NAMES, type NamedList, nameOfEntry } from '../model/json/named-lists.ts';
import { writeProjectJson } from '../model/json/write.ts';
import { branchNodes, layoutById } from '../model/lookup.ts';
import type { Id, Project, Tree } from '../model/project.ts';
import { type TextFile, withoutFolder } from '../model/text-file.ts';
import { type Unplaced, idsOf } from './companion.ts';
import { type JsonPart, mainOf } from './open.ts';
import type { Script } from './scripts.ts';
import { storedIds, withIds } from './stored-ids.ts';

/** An entry stays in every file that declared it. A new one goes to the main file. */
function listsFor(part: JsonPart, parts: readonly JsonPart[], project: Project): Pick<Project, NamedList> {
  const lists = NAMED_LIST_NAMES.map((list) => {
    const namesIn = (files: readonly JsonPart[]): Set<string> =>
      new Set(files.flatMap((file) => file.project[list].map((entry) => nameOfEntry(list, entry))));
    const [own, known, isMain] = [namesIn([part]), namesIn(parts), part === mainOf(parts)];
    const entries = project[list].filter((entry) => {
      const name = nameOfEntry(list, entry);
      return own.has(name) || (isMain && !known.has(name));
    });
    return [list, entries];
  });
  return Object.fromEntries(lists) as Pick<Project, NamedList>;
}

/** The project less what its scripts say for it, unless a JSON file says that too. */
function leftOver(project: Project, scripts: readonly Script[], parts: readonly JsonPart[]): Project {
  const holders = scripts.filter(({ format }) => format.holds?.includes('tasks'));
  const said = mergeHeaders(scripts.map(({ header }) => header));
  const inJson = mergeHeaders(parts.map((part) => part.project));
  const left = <Key extends 'entry' | 'settings'>(key: Key): Project[Key] | undefined => {
    const isSaid = scripts.some(
      ({ format, header }) => format.holds?.includes(key) || isSameData(header[key], project[key]),
    );
    return isSaid && inJson[key] === undefined ? undefined : project[key];
  };
  const [held, read, own] = [
    tasksByName(mergeHeaders(holders.map(({ header }) => header))),
    tasksByName(said),
    tasksByName(inJson),
  ];
  const tasks = project.tasks.filter(
    (task) => own.has(task.name) || !(held.has(task.name) || isSameData(task, read.get(task.name))),
  );
  const blackboard = keysBeyond(project.blackboard, said);
  return { ...project, entry: left('entry'), settings: left('settings'), tasks, blackboard };
}

/** The file for each of the project's trees or, where a script holds the tree, for its layout and loose branches. */
function homesOf(project: Project, scripts: readonly Script[], parts: readonly JsonPart[]): JsonPart[] {
  const byId = new Map(parts.flatMap((part) => part.project.trees.map(({ id }) => [id, part])));
  const byName = new Map(parts.flatMap((part) => part.project.trees.map(({ name }) => [name, part])));
  const byScript = new Map(
    scripts.flatMap((script) => script.trees.map((tree) => [tree, homeOfScript(script, parts)])),
  );
  return project.trees.map(
    (tree) => byScript.get(tree) ?? byName.get(tree.name) ?? byId.get(tree.id) ?? mainOf(parts)!,
  );
}

function homeOfScript({ source }: Script, parts: readonly JsonPart[]): JsonPart {
  return parts.find(({ scripts }) => scripts.includes(withoutFolder(source.name))) ?? mainOf(parts)!;
}

/** Leaves out what the project holds itself, as it does when its script was saved with an error. */
function stillUnplaced({ unplaced }: JsonPart, { trees, layout }: Project): Unplaced {
  const { parked = [], nodes = [], notes = [] } = unplaced ?? {};
  return {
    parked: parked.filter(({ name }) => !trees.some((tree) => tree.name === name && tree.loose.length > 0)),
    nodes,
    notes: notes.filter(({ id }) => !layout.notes.some((note) => note.id === id)),
  };
}

function idsIn({ parked, notes }: Unplaced): Id[] {
  const nodes = parked.flatMap(({ loose }) => loose).flatMap((branch) => branchNodes(branch));
  return [...nodes, ...notes].map(({ id }) => id);
}

/**
 * The text of each of one or more JSON files, which together hold all that the scripts do not.
 * `anonymous` text is for comparing: it is the same for projects that differ only in their ids.
 */
export function splitJson(
  edited: Project,
  scripts: readonly Script[],
  parts: readonly JsonPart[],
  anonymous: boolean,
): TextFile[] {
  const scriptTrees = scripts.flatMap(({ trees }) => trees);
  const inScript = new Set(scriptTrees);
  const isScripted = (position: number): boolean => inScript.has(edited.trees[position]!);
  const homes = homesOf(edited, scripts, parts);
  const carried = parts.map((part) => stillUnplaced(part, edited));
  const project = withIds(
    leftOver(edited, scripts, parts),
    storedIds(edited, scriptTrees, carried.flatMap(idsIn), anonymous),
  );
  const known = idsOf(project.trees);
  const scripted = project.trees.flatMap((tree, position) =>
    isScripted(position) ? [{ ...tree, loose: [] }] : [],
  );
  const scriptedIds = idsOf(scripted);
  return parts.map((part, index) => {
    const isMain = part === mainOf(parts);
    const treesHere = (isInScript: boolean): Tree[] =>
      project.trees.filter((_, position) => homes[position] === part && isScripted(position) === isInScript);
    const ids = idsOf([...treesHere(false), ...treesHere(true)]);
    const { direction, nodes, notes } = project.layout;
    const unplaced = carried[index]!;
    const share: Project = {
      ...(isMain ? project : part.project),
      ...listsFor(part, parts, project),
      entry: isMain || part.project.entry !== undefined ? project.entry : undefined,
      trees: treesHere(false),
      layout: {
        direction: isMain || part.project.layout.direction === 'down' ? direction : 'right',
        nodes: [
          ...nodes.filter(({ id }) => ids.has(id)),
          ...unplaced.nodes.filter(({ id }) => !layoutById(project.layout).has(id)),
        ],
        notes: [
          ...notes.filter(({ tree }) => ids.has(tree) || (isMain && !known.has(tree))),
          ...unplaced.notes,
        ],
      },
    };
    const ownScripts = scripts.filter((script) => homeOfScript(script, parts) === part);
    const namesNodes = share.scenarios.length > 0 || share.layout.nodes.some(({ id }) => scriptedIds.has(id));
    const text = writeProjectJson(share, {
      remembered: namesNodes ? scripted : [],
      named: isMain || part.named,
      scripts: [...new Set([...part.scripts, ...ownScripts.map(({ source }) => withoutFolder(source.name))])],
      parked: [...treesHere(true).filter(({ loose }) => loose.length > 0), ...unplaced.parked],
    });
    return { name: part.file, text };
  });
}
