// The reverse of merging: splits a project among the JSON files that it came from.
import { isSameData, keysBeyond, mergeHeaders, tasksByName } from '../model/header.ts';
import { NAMED_LIST_NAMES, type NamedList, nameOfEntry } from '../model/json/named-lists.ts';
import { writeProjectJson } from '../model/json/write.ts';
import { branchNodes, idsOf, knownTrees } from '../model/lookup.ts';
import { portValue } from '../model/ports.ts';
import type { Id, Project, Tree, TreeNode } from '../model/project.ts';
import { type TextFile, withoutFolder } from '../model/text-file.ts';
import { hasAttachments, namedIds } from './absent.ts';
import { type JsonPart, mainOf } from './open.ts';
import { followNodes } from './remembered.ts';
import type { Script } from './scripts.ts';
import { storedIds, withIds } from './stored-ids.ts';

/** What is to be saved in JSON files, beside the scripts. */
export interface Content {
  readonly project: Project;
  readonly scripts: readonly Script[];
  /** As `commentedText` gives it. */
  readonly text?: string;
}

/** The project without what its scripts' headers hold, unless a JSON file holds that too. */
function leftOver(project: Project, scripts: readonly Script[], parts: readonly JsonPart[]): Project {
  const holders = scripts.filter(({ format }) => format.holds?.includes('tasks'));
  const said = mergeHeaders(scripts.map(({ header }) => header));
  const inJson = mergeHeaders(parts.map((part) => part.project));
  const isEntrySaid = scripts.some(
    ({ format, header }) => format.holds?.includes('entry') || header.entry === project.entry,
  );
  const entry = isEntrySaid && inJson.entry === undefined ? undefined : project.entry;
  const settings = project.settings?.filter(
    ({ name, value }) =>
      portValue(inJson.settings, name) === value ||
      !scripts.some(({ header }) => portValue(header.settings, name) === value),
  );
  const [held, read, own] = [
    tasksByName(mergeHeaders(holders.map(({ header }) => header))),
    tasksByName(said),
    tasksByName(inJson),
  ];
  const tasks = project.tasks.filter(
    (task) => own.has(task.name) || !(held.has(task.name) || isSameData(task, read.get(task.name))),
  );
  const blackboard = keysBeyond(project.blackboard, said);
  return { ...project, entry, settings: settings?.length ? settings : undefined, tasks, blackboard };
}

/** The file for each tree and node or, where a script holds the tree, for its layout and loose branches. */
function filesById({ project, scripts }: Content, parts: readonly JsonPart[]): Map<Id, JsonPart> {
  const byId = new Map(parts.flatMap((part) => part.project.trees.map(({ id }) => [id, part])));
  const byName = new Map(parts.flatMap((part) => part.project.trees.map(({ name }) => [name, part])));
  const byScript = new Map(
    scripts.flatMap((script) => script.trees.map(({ id }) => [id, homeOfScript(script, parts)])),
  );
  const parked = new Map(parts.flatMap((part) => looseIn(part.project.absent).map(({ id }) => [id, part])));
  const homes = new Map<Id, JsonPart>();
  for (const tree of knownTrees(project)) {
    const home = byScript.get(tree.id) ?? byName.get(tree.name) ?? byId.get(tree.id) ?? mainOf(parts)!;
    for (const id of idsOf([tree])) homes.set(id, home);
    for (const branch of tree.loose)
      for (const { id } of branchNodes(branch)) homes.set(id, parked.get(branch.id) ?? home);
  }
  return homes;
}

function looseIn(trees: readonly Tree[] = []): TreeNode[] {
  return trees.flatMap(({ loose }) => loose);
}

function homeOfScript({ source }: Script, parts: readonly JsonPart[]): JsonPart {
  return parts.find(({ scripts }) => scripts.includes(withoutFolder(source.name))) ?? mainOf(parts)!;
}

/**
 * The text of each of one or more JSON files, which together hold all that the scripts do not. `opened` is the
 * project that `parts` made. Whatever a file held stays in it, with that file's own value unless the user has
 * changed it. `anonymous` text is for comparing: it is the same for projects that differ only in their ids.
 */
export function splitJson(
  content: Content,
  parts: readonly JsonPart[],
  anonymous: boolean,
  opened?: Project,
): TextFile[] {
  const { scripts, text } = content;
  const project = leftOver(content.project, scripts, parts);
  const scriptTrees = scripts.flatMap(({ trees }) => trees);
  const inScript = new Set(scriptTrees.map(({ id }) => id));
  const [homes, main] = [filesById(content, parts), mainOf(parts)!];
  const ids = storedIds(project, scriptTrees, anonymous);
  // With one file there is no other value to keep, and matching the nodes would be wasted work.
  const earlier = (parts.length > 1 && opened) || undefined;
  const follow = (held: Project): Project =>
    earlier ? followNodes(held, knownTrees(earlier), knownTrees(project), new Set(homes.keys())) : held;
  const [was, held] = [earlier && follow(earlier), parts.map((part) => follow(part.project))];
  const defined = project.trees.filter(({ id }) => !inScript.has(id));
  const definedIds = idsOf(defined);
  const others = knownTrees(project).filter(({ id }) => !definedIds.has(id));
  const textHome = parts.find((part) => part.text !== undefined) ?? main;

  return parts.map((part, index) => {
    /** `idOf` names the tree or node that an item belongs to. If JSON defines that, the item goes where it goes. */
    function share<Item>(
      listOf: (of: Project) => readonly Item[],
      keyOf: (item: Item) => string,
      idOf?: (item: Item) => Id,
    ): Item[] {
      const byKey = (of: Project | undefined): Map<string, Item> =>
        new Map(of && listOf(of).map((item) => [keyOf(item), item]));
      const [own, before, all] = [byKey(held[index]), byKey(was), new Set(held.flatMap(listOf).map(keyOf))];
      return listOf(project).flatMap((item): Item[] => {
        const [key, id] = [keyOf(item), idOf?.(item)];
        if (!all.has(key) || (id && definedIds.has(id)))
          return ((id && homes.get(id)) ?? main) === part ? [item] : [];
        if (!own.has(key)) return [];
        return [isSameData(item, before.get(key)) ? own.get(key)! : item];
      });
    }
    const single = <Key extends 'entry' | 'settings' | 'world'>(key: Key): Project[Key] =>
      share(
        (of) => (of[key] === undefined ? [] : [of[key]]),
        () => key,
      )[0] as Project[Key];
    const lists = NAMED_LIST_NAMES.map((list) => [
      list,
      share(
        (of): readonly object[] => of[list],
        (entry) => nameOfEntry(list, entry),
      ),
    ]);
    const isMain = part === main;
    const own: Project = {
      ...(isMain ? project : part.project),
      ...(Object.fromEntries(lists) as Pick<Project, NamedList>),
      entry: single('entry'),
      settings: single('settings'),
      world: single('world'),
      trees: defined.filter(({ id }) => homes.get(id) === part),
      layout: {
        direction: isMain || part.project.layout.direction ? project.layout.direction : undefined,
        nodes: share(
          ({ layout }) => layout.nodes,
          ({ id }) => id,
          ({ id }) => id,
        ),
        notes: share(
          ({ layout }) => layout.notes,
          ({ id }) => id,
          ({ tree }) => tree,
        ),
      },
    };
    const remembered = others.map((tree) => ({
      ...tree,
      loose: tree.loose.filter(({ id }) => homes.get(id) === part),
    }));
    const named = namedIds(own, true);
    const absent =
      own.scenarios.length > 0 || remembered.some((tree) => hasAttachments(tree, named)) ? remembered : [];
    const ownScripts = scripts.filter((script) => homeOfScript(script, parts) === part);
    // What one file holds must not renumber what another does.
    const ownIds =
      anonymous && earlier ? new Map([...ids, ...storedIds({ ...own, absent }, scriptTrees, true)]) : ids;
    return {
      name: part.file,
      text: writeProjectJson(withIds({ ...own, absent }, ownIds), {
        named: isMain || part.named,
        scripts: [
          ...new Set([...part.scripts, ...ownScripts.map(({ source }) => withoutFolder(source.name))]),
        ],
        text: part === textHome ? text : part.text,
      }),
    };
  });
}
