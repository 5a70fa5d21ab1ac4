import { dialectOf } from '../../dialects/loader.ts';
import { formatArgument, kindOf } from '../../model/argument.ts';
import { createNode } from '../../model/edits/structure.ts';
import { unusedName } from '../../model/ids.ts';
import { entryTree } from '../../model/lookup.ts';
import { memoByIdentity } from '../../model/memo.ts';
import { type NodeSet, type NodeType, isUsersOwn, typeWithRole } from '../../model/node-type.ts';
import { Refusal } from '../../model/problem.ts';
import type { Project, TreeNode } from '../../model/project.ts';
import { type ProjectTask, projectTasks, startingArgument } from '../../model/tasks.ts';
import { argumentFault } from '../../model/validate-node.ts';
import { WORLD_ACTIONS } from '../../simulation/world/actions.ts';
import { parseArgument, parseLiterals, splitAssignment } from '../session/argument-text.ts';
import { foldText } from '../session/search.ts';

/** Something that can be added to a tree: a node type, one of the project's tasks, or one of its trees. */
export interface CatalogueEntry {
  readonly id: string;
  readonly title: string;
  readonly description: string;
  readonly group: string;
  readonly icon: string;
  readonly type: NodeType;
  /** The node is created with a stand-in name, which the user will want to replace. */
  readonly needsName?: true;
  /** Its arguments are the user's own, not starting values. */
  readonly isFilledIn?: boolean;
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

/** Grouped as the dialect orders its node types. */
const catalogueOf = memoByIdentity((project: Project): readonly CatalogueEntry[] => {
  const dialect = dialectOf(project);
  const tasks = projectTasks(project, dialect);
  return [...dialect.nodeTypes.values()].flatMap((type): CatalogueEntry[] => {
    if (dialect.offers?.(project, type.type) === false) return [];
    if (type.role === 'reference') {
      if (type !== typeWithRole(dialect, 'reference')) return [];
      return project.trees
        .filter((tree) => tree !== entryTree(project, dialect))
        .map(({ id, name }) =>
          entryOf(type, { id: `tree:${id}`, title: name, create: () => createNode(type, { name }) }),
        );
    }
    if (!isUsersOwn(type)) return [entryOf(type)];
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

function rankEntry({ id, title, type }: CatalogueEntry, query: string): number {
  if (id !== type.type && isUsersOwn(type)) return rankName(title, query);
  const isSynonym = type.synonyms?.some((word) => foldText(word).startsWith(foldText(query)));
  const byName = [title, ...(type.aliases ?? [])].map((name) => rankName(name, query));
  return Math.min(...byName, isSynonym ? Rank.Synonym : Infinity);
}

/** The text of each argument. A node that writes a key takes "key = value" or "key value". */
function argumentTexts({ parameters: [first, second] }: NodeType, text: string): string[] {
  if (first?.holds !== 'writtenKey' || !second) return [text];
  const [key, value] = splitAssignment(text.replace(/^(\s*[^\s=]+)\s+(?=[^\s=])/, '$1='));
  return value ? [key, value] : [key];
}

/** Splits "wait 2" or "wait(2)" into the name and the rest. */
function splitCall(query: string): [head: string, text: string] {
  const [, head = '', typed = ''] = /^([^\s(]+)\s*(?:\((?=.*\)$)|\s)(.+)$/.exec(query) ?? [];
  return [head, query.slice(head.length).trimStart().startsWith('(') ? typed.slice(0, -1) : typed];
}

/** For a task's name followed by values, as in "Roar 2.5" or "MoveTo($target)". */
function taskCall(type: NodeType, query: string): CatalogueEntry | undefined {
  const [name, text] = splitCall(query);
  const args = type.rest && parseLiterals(text);
  const title = `${name}(${args?.map(formatArgument).join(', ')})`;
  return args && entryOf(type, { id: 'call', title, create: () => createNode(type, { name, args }) });
}

/** For a node's name followed by its arguments, as in "wait 2", "check hp < 30" or "set hp = 100". */
function withArgument(entries: readonly CatalogueEntry[], query: string): CatalogueEntry | undefined {
  const [head, text] = splitCall(query);
  const entry = entries.find(({ title, type }) => type.parameters[0] && foldText(title) === foldText(head));
  if (!entry) return undefined;
  const { parameters } = entry.type;
  try {
    const given = argumentTexts(entry.type, text).map((part, at) =>
      parseArgument(part, kindOf(parameters[at]!.initial)),
    );
    if (given.some((argument, at) => argumentFault(parameters[at]!, argument))) return undefined;
    const args = [...given, ...entry.create().args.slice(given.length)];
    return {
      ...entry,
      id: 'filled',
      title: `${entry.title} ${text}`,
      isFilledIn: args.length === given.length,
      create: () => createNode(entry.type, { args }),
    };
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}

/** The entries that match, best first. A name that no task has yet is offered as a new task. */
export function searchCatalogue(project: Project, text: string): readonly CatalogueEntry[] {
  const [entries, query] = [catalogueOf(project), text.trim()];
  if (query === '') return entries;
  const ranked = entries.map((entry) => ({ entry, rank: rankEntry(entry, query) }));
  const filled = withArgument(entries, query);
  if (filled) ranked.push({ entry: filled, rank: Rank.Words });
  if (!entries.some(({ id }) => id === `task:${query}`)) {
    const type = typeWithRole(dialectOf(project), 'task');
    const call = taskCall(type, query);
    if (call) ranked.push({ entry: call, rank: Rank.NewTask });
    const create = (): TreeNode => createNode(type, { name: query });
    ranked.push({
      entry: entryOf(type, { id: 'new', title: `New task “${query}”`, icon: 'plus', create }),
      rank: Rank.NewTask,
    });
  }
  return ranked
    .filter(({ rank }) => rank < Infinity)
    .toSorted((first, second) => first.rank - second.rank)
    .map(({ entry }) => entry);
}

export function groupEntries(
  entries: readonly CatalogueEntry[],
): [group: string, entries: CatalogueEntry[]][] {
  const groups = [...new Set(entries.map(({ group }) => group))];
  return groups.map((name) => [name, entries.filter(({ group }) => group === name)]);
}
