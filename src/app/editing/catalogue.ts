import { dialectOf } from '../../dialects/loader.ts';
import { formatArgument } from '../../model/argument.ts';
import { createNode, createReference } from '../../model/edits/structure.ts';
import { patched } from '../../model/edits/update.ts';
import { unusedName } from '../../model/ids.ts';
import { groupBy } from '../../model/lists.ts';
import { allNodes, entryTree, treeNamed } from '../../model/lookup.ts';
import { memoByIdentity } from '../../model/memo.ts';
import { type NodeSet, type NodeType, isUsersOwn, roleOf, typeWithRole } from '../../model/node-type.ts';
import type { Project, TreeNode } from '../../model/project.ts';
import { type ProjectTask, projectTasks, startingArgument } from '../../model/tasks.ts';
import { WORLD_ACTIONS } from '../../simulation/world/actions.ts';
import { parseLiterals } from '../session/argument-text.ts';
import { gameTasksOf, runStore } from '../session/run/run-store.ts';
import { foldText } from '../session/search.ts';
import { splitsOf, typedArguments, typedPorts } from './typed-values.ts';

/** Something that can be added to a tree: a node type, one of the project's tasks, or one of its trees. */
export interface CatalogueEntry {
  readonly id: string;
  readonly title: string;
  readonly description: string;
  readonly group: string;
  readonly icon: string;
  readonly type: NodeType;
  /** How it differs from the entry beside it, for the two meanings of a sequence or a fallback. */
  readonly difference?: string;
  /** The node is created with a stand-in name, which the user will want to replace. */
  readonly needsName?: true;
  /** Its arguments are the user's own, not starting values. */
  readonly isFilledIn?: boolean;
  /** How many of its arguments, from the first, the user typed. */
  readonly typed?: number;
  /** Offered only to one who types its whole name. */
  readonly isUnlisted?: boolean;
  readonly create: () => TreeNode;
}

function entryOf(type: NodeType, fields: Partial<CatalogueEntry> = {}): CatalogueEntry {
  const { title, description, group } = type;
  return {
    id: type.type,
    title,
    description,
    group,
    icon: type.icon ?? type.role,
    type,
    create: () => createNode(type),
    ...fields,
  };
}

function typeOfTask({ declaration, uses: [use] }: ProjectTask, dialect: NodeSet): NodeType | undefined {
  if (use) return dialect.nodeTypes.get(use.node.type);
  return (
    [...dialect.nodeTypes.values()].find(({ custom, role }) => custom && role === declaration?.kind) ??
    typeWithRole(dialect, 'task')
  );
}

/** The project's trees and, where a host may load more, those that it only refers to. */
function treeNames(project: Project, dialect: NodeSet): string[] {
  const references = dialect.openEnded
    ? allNodes(project).filter(({ node }) => roleOf(node, dialect) === 'reference')
    : [];
  const named = [...project.trees, ...references.map(({ node }) => node)];
  return [...new Set(named.flatMap(({ name }) => name || []))];
}

/** For each of the two meanings of a sequence and of a fallback, the type of the other. */
const counterpartsIn = memoByIdentity(
  ({ nodeTypes }: NodeSet): ReadonlyMap<string, string> =>
    new Map(
      [...nodeTypes.values()].flatMap(({ type, reactiveType }): [string, string][] =>
        reactiveType
          ? [
              [type, reactiveType],
              [reactiveType, type],
            ]
          : [],
      ),
    ),
);

function differenceOf({ type, reactiveType }: NodeType, dialect: NodeSet): string | undefined {
  if (reactiveType) return 'Resumes at the running child';
  return counterpartsIn(dialect).has(type) ? 'Starts from the first child every tick' : undefined;
}

/** Grouped as the dialect orders its node types. */
const catalogueOf = memoByIdentity((project: Project): readonly CatalogueEntry[] => {
  const dialect = dialectOf(project);
  const tasks = projectTasks(project, dialect);
  return [...dialect.nodeTypes.values()].flatMap((type): CatalogueEntry[] => {
    if (type.isOffered?.(project) === false) return [];
    if (type.role === 'reference') {
      if (type !== typeWithRole(dialect, 'reference')) return [];
      return treeNames(project, dialect).map((name) =>
        entryOf(type, {
          id: `tree:${name}`,
          title: name,
          isUnlisted: name === entryTree(project, dialect)?.name,
          create: () => createReference(dialect, treeNamed(project, name) ?? { name }),
        }),
      );
    }
    if (!isUsersOwn(type)) {
      const create = (): TreeNode =>
        patched<TreeNode>(createNode(type), { ports: type.startingPorts?.(project) });
      return [entryOf(type, { difference: differenceOf(type, dialect), create })];
    }
    const own = tasks.filter((task) => typeOfTask(task, dialect) === type);
    const blankName = unusedName(
      type.custom ? `My${type.title.replaceAll(/\W/g, '')}` : 'NewTask',
      tasks.map(({ name }) => name),
    );
    return [
      entryOf(type, {
        title: type.custom ? `New ${type.title.toLowerCase()}` : 'New task',
        icon: 'plus',
        needsName: true,
        create: () => createNode(type, { name: blankName }),
      }),
      ...own.map(({ name, declaration, uses }) => {
        const args = declaration?.parameters.map(startingArgument) ?? uses[0]?.node.args ?? [];
        return entryOf(type, {
          id: `task:${name}`,
          title: name,
          description: declaration?.description ?? 'One of this project’s tasks.',
          icon: declaration?.kind === 'condition' ? 'condition' : type.role,
          create: () => createNode(type, { name, args }),
        });
      }),
      ...[...(project.world && !type.custom ? WORLD_ACTIONS.values() : [])]
        .filter((action) => !tasks.some(({ name }) => name === action.name))
        .map(({ name, kind, description, parameters }) =>
          entryOf(type, {
            id: `task:${name}`,
            title: name,
            description,
            group: 'World',
            icon: kind,
            create: () => createNode(type, { name, args: parameters.map(startingArgument) }),
          }),
        ),
    ];
  });
});

/** The attached game's tasks that the project has not. */
function gameEntries(project: Project): CatalogueEntry[] {
  const type = typeWithRole(dialectOf(project), 'task');
  return (gameTasksOf(runStore.getState()) ?? [])
    .filter((name) => !entriesNamed(project, name).some(({ id }) => id === `task:${name}`))
    .map((name) =>
      entryOf(type, {
        id: `task:${name}`,
        title: name,
        description: 'A task that the attached game has, and this project does not use yet.',
        group: 'Also in the game',
        create: () => createNode(type, { name }),
      }),
    );
}

/** Engines and tutorials disagree on what a sequence and a fallback do, so each meaning is followed by the other. */
function withCounterparts(project: Project, entries: readonly CatalogueEntry[]): CatalogueEntry[] {
  const counterparts = counterpartsIn(dialectOf(project));
  const paired = entries.flatMap((entry) => {
    const other = counterparts.get(entry.id);
    return other ? [entry, ...catalogueOf(project).filter(({ id }) => id === other)] : [entry];
  });
  return [...new Set(paired)];
}

const entriesByName = memoByIdentity((project: Project): ReadonlyMap<string, readonly CatalogueEntry[]> => {
  const byName = new Map<string, CatalogueEntry[]>();
  for (const entry of catalogueOf(project).filter(({ needsName }) => !needsName)) {
    const { id, title, type } = entry;
    const names =
      id === type.type ? [title, id, ...(type.aliases ?? []), ...(type.classNames ?? [])] : [title];
    for (const name of new Set(names.map(foldText))) byName.set(name, [...(byName.get(name) ?? []), entry]);
  }
  return byName;
});

/** The entries that have just this name, in any letter case. */
function entriesNamed(project: Project, name: string): readonly CatalogueEntry[] {
  return entriesByName(project).get(foldText(name)) ?? [];
}

/** Lower ranks come first. */
const Rank = { Exact: 0, Start: 1, Words: 2, NewTask: 3, Inside: 4, Synonym: 5 } as const;

function rankName(name: string, query: string): number {
  const [whole, wanted] = [foldText(name), foldText(query)];
  if (whole.startsWith(wanted)) return whole === wanted ? Rank.Exact : Rank.Start;
  // Text typed like a task's name ("Target") means that name, not a word inside another ("HasTarget").
  if (/^\p{Ll}|\s/u.test(query)) {
    const words = name.split(/\s+|(?<=\p{Ll})(?=\p{Lu})/u).map(foldText);
    const initials = words.map((word) => word[0]).join('');
    const startsAWord = (part: string): boolean => words.some((word) => word.startsWith(foldText(part)));
    if (initials === wanted || query.split(/\s+/).every(startsAWord)) return Rank.Words;
  }
  return whole.includes(wanted) ? Rank.Inside : Infinity;
}

function rankEntry({ id, title, type, isUnlisted }: CatalogueEntry, query: string): number {
  if (isUnlisted) return title === query ? Rank.Exact : Infinity;
  // Whole words, typed like a name ("Attack"), are a name of their own and not short for another ("AttackMelee").
  const isWordsOfName =
    /^\p{Lu}.*\p{Ll}$/u.test(query) &&
    title.startsWith(query) &&
    /^[\p{Lu}_]/u.test(title.slice(query.length));
  if (id !== type.type && isWordsOfName) return Rank.Inside;
  if (id !== type.type && isUsersOwn(type)) return rankName(title, query);
  const { classNames = [], synonyms = [] } = type;
  if (classNames.some((name) => foldText(name) === foldText(query))) return Rank.Exact;
  const isSynonym = [...classNames, ...synonyms].some((word) => foldText(word).startsWith(foldText(query)));
  const byName = [title, ...(type.aliases ?? [])].map((name) => rankName(name, query));
  return Math.min(...byName, isSynonym ? Rank.Synonym : Infinity);
}

/** For a task's name followed by values, as in "Roar 2.5" or "MoveTo($target)". */
function taskCall(type: NodeType, query: string): CatalogueEntry | undefined {
  const [name = '', text = ''] = splitsOf(query)[0] ?? [];
  const args = type.rest && parseLiterals(text);
  const title = `${name}(${args?.map(formatArgument).join(', ')})`;
  return (
    args &&
    entryOf(type, { id: 'call', title, typed: args.length, create: () => createNode(type, { name, args }) })
  );
}

function withValues(project: Project, entry: CatalogueEntry, text: string): CatalogueEntry | undefined {
  const blank = entry.create();
  const given = isUsersOwn(entry.type) ? undefined : typedArguments(entry.type, text);
  const ports = typedPorts(
    dialectOf(project).portsOf?.(project, blank) ?? [],
    text,
    blank.name === undefined,
  );
  if (!given && !ports) return undefined;
  const typed = given?.length ?? 0;
  const untyped = blank.ports?.filter(({ name }) => !ports?.some((port) => port.name === name)) ?? [];
  const args = [...(given ?? []), ...blank.args.slice(typed)];
  return {
    ...entry,
    id: 'filled',
    title: `${entry.title} ${text}`,
    typed,
    isFilledIn: args.length === typed,
    create: () => ({ ...entry.create(), args, ...(ports && { ports: [...untyped, ...ports] }) }),
  };
}

/** For a node's name followed by its values, as in "wait 2", "check hp < 30" or "Sleep msec=500". The longest name wins. */
function filledEntry(project: Project, query: string): CatalogueEntry | undefined {
  return splitsOf(query)
    .toReversed()
    .flatMap(([head, text]) =>
      entriesNamed(project, head).flatMap((entry) => withValues(project, entry, text) ?? []),
    )[0];
}

/** One of the user's tasks may have the name of a built-in node, or one of its other names. */
function callsTask(project: Project, query: string): boolean {
  const [name = ''] = splitsOf(query)[0] ?? [];
  return entriesNamed(project, name).some(({ id }) => id === `task:${name}`);
}

function newTask(type: NodeType, name: string): CatalogueEntry {
  const create = (): TreeNode => createNode(type, { name });
  return entryOf(type, { id: 'new', title: `New task “${name}”`, icon: 'plus', create });
}

/** What a finished text stands for: as the search reads it, but never as the beginning of a longer name. */
export function entryFor(project: Project, text: string): CatalogueEntry {
  const named = entriesNamed(project, text).filter(({ title, isUnlisted }) => !isUnlisted || title === text);
  const type = typeWithRole(dialectOf(project), 'task');
  return (
    named.find(({ title }) => title === text) ??
    named[0] ??
    (callsTask(project, text) ? taskCall(type, text) : undefined) ??
    filledEntry(project, text) ??
    taskCall(type, text) ??
    newTask(type, text)
  );
}

/** The entries that match, best first. A name that no task has yet is offered as a new task. */
export function searchCatalogue(project: Project, text: string): readonly CatalogueEntry[] {
  const [entries, query] = [[...gameEntries(project), ...catalogueOf(project)], text.trim()];
  if (query === '')
    return withCounterparts(
      project,
      entries.filter(({ isUnlisted }) => !isUnlisted),
    );
  const ranked = entries.map((entry) => ({ entry, rank: rankEntry(entry, query) }));
  const filled = filledEntry(project, query);
  if (filled) ranked.push({ entry: filled, rank: Rank.Words });
  if (!entries.some(({ id }) => id === `task:${query}`)) {
    const type = typeWithRole(dialectOf(project), 'task');
    const call = taskCall(type, query);
    if (call) ranked.push({ entry: call, rank: callsTask(project, query) ? Rank.Exact : Rank.NewTask });
    ranked.push({ entry: newTask(type, query), rank: Rank.NewTask });
  }
  const found = ranked
    .filter(({ rank }) => rank < Infinity)
    .toSorted((first, second) => first.rank - second.rank)
    .map(({ entry }) => entry);
  return withCounterparts(project, found);
}

export function groupEntries(
  entries: readonly CatalogueEntry[],
): [group: string, entries: CatalogueEntry[]][] {
  return [...groupBy(entries, ({ group }) => group)];
}
