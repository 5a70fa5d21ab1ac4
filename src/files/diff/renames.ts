// Finds the tasks and keys that have another name in all their uses.
import { findRenames } from '../../model/find-renames.ts';
import type { Dialect } from '../../model/dialect.ts';
import { isSameData } from '../../model/header.ts';
import { accessesOf, keyUses } from '../../model/keys.ts';
import { groupBy } from '../../model/lists.ts';
import { type NodeSet, isUsersOwn, roleOf } from '../../model/node-type.ts';
import type { Project, TaskDeclaration, Tree, TreeNode } from '../../model/project.ts';
import { declarationsByName } from '../../model/tasks.ts';
import type { Spelling, Version } from './entries.ts';

export interface Renamed {
  readonly what: 'tree' | 'task' | 'key' | 'parameter' | 'local' | 'name in the world';
  readonly from: string;
  readonly to: string;
  /** The old and the new tree, if it is the name of one or of something in one. */
  readonly trees?: readonly [Tree, Tree];
}

type Vote = readonly [from: string, to: string];

export function taskOf(node: TreeNode, dialect: NodeSet): string | undefined {
  return isUsersOwn(dialect.nodeTypes.get(node.type)) ? node.name : undefined;
}

/** A name that stood in one place only was not renamed, but replaced there. */
function elected(
  what: Renamed['what'],
  votes: readonly Vote[],
  olds: Set<unknown>,
  nexts: Set<unknown>,
): Renamed[] {
  const changed = votes.filter(([from, to]) => !nexts.has(from) && !olds.has(to));
  const sources = groupBy(changed, ([, to]) => to);
  return [...groupBy(changed, ([from]) => from)].flatMap(([from, group]) => {
    const [, to] = group[0]!;
    const isAgreed = group.every(([, other]) => other === to) && sources.get(to)!.length === group.length;
    return isAgreed && group.length > 1 ? [{ what, from, to }] : [];
  });
}

/** Entries that differ only in their names. */
function twins<Item>(olds: readonly Item[], nexts: readonly Item[], field: keyof Item): Vote[] {
  const namesOf = (items: readonly Item[]): Set<unknown> => new Set(items.map((item) => item[field]));
  const [was, now] = [namesOf(olds), namesOf(nexts)];
  const come = nexts.filter((item) => !was.has(item[field]));
  return olds
    .filter((item) => !now.has(item[field]))
    .flatMap((old, at): Vote[] =>
      come[at] && isSameData({ ...old, [field]: come[at][field] }, come[at])
        ? [[String(old[field]), String(come[at][field])]]
        : [],
    );
}

export function renamedTrees(trees: ReadonlyMap<Tree, Tree>): Renamed[] {
  return [...trees].flatMap(([next, old]) => {
    const of = (what: Renamed['what'], votes: readonly Vote[]): Renamed[] =>
      votes.map(([from, to]) => ({ what, from, to, trees: [old, next] }));
    return [
      ...of('tree', old.name === next.name ? [] : [[old.name, next.name]]),
      ...of('parameter', twins(old.parameters ?? [], next.parameters ?? [], 'name')),
      ...of('local', twins(old.locals ?? [], next.locals ?? [], 'key')),
    ];
  });
}

/** The versions must have been matched. */
export function renamedTasksAndKeys(before: Version, after: Version, dialect: Dialect): Renamed[] {
  const [old, next] = [before.project, after.project];
  const declared = (project: Project): TaskDeclaration[] =>
    project.tasks.filter(({ kind }) => kind !== 'tree');
  const tasks = [
    ...twins(declared(old), declared(next), 'name'),
    ...twins(old.behaviours, next.behaviours, 'task'),
  ];
  // A key's declaration says enough by itself, so it has two votes.
  const keys = twins(old.blackboard, next.blackboard, 'key').flatMap((vote) => [vote, vote]);
  for (const { name, kind, ports = [] } of next.tasks)
    if (kind === 'tree')
      keys.push(...twins(declarationsByName(old.tasks).get(name)?.ports ?? [], ports, 'name'));
  for (const { node, meaning, partner } of after.all) {
    if (!partner || partner.meaning === meaning) continue;
    const [from, to] = [taskOf(partner.node, dialect), taskOf(node, dialect)];
    if (from && to) tasks.push([from, to]);
    const keysOf = (one: TreeNode, { settings }: Project): { key: string }[] =>
      [...new Set(accessesOf(one, dialect, undefined, settings).map(([key]) => key))].map((key) => ({ key }));
    keys.push(...twins(keysOf(partner.node, old), keysOf(node, next), 'key'));
  }
  const tasksOf = ({ all, project }: Version): Set<unknown> =>
    new Set([...all.map(({ node }) => taskOf(node, dialect)), ...project.tasks.map(({ name }) => name)]);
  const allKeys = (project: Project): Set<unknown> =>
    new Set([...keyUses(project, dialect).keys(), ...project.blackboard.map(({ key }) => key)]);

  const [oldKeys, nextKeys] = [allKeys(old), allKeys(next)];
  const things =
    old.world && next.world ? findRenames({ ...old, trees: [] }, { ...next, trees: [] }, dialect) : [];
  return [
    ...elected('task', tasks, tasksOf(before), tasksOf(after)),
    // Uses of a tree's own keys vote too, but those are not among the project's.
    ...elected('key', keys, oldKeys, nextKeys).filter(({ from }) => oldKeys.has(from)),
    ...things.flatMap(({ kind, from, to }): Renamed[] =>
      kind === 'thing' ? [{ what: 'name in the world', from, to }] : [],
    ),
  ];
}

/** Replaces whole words. It is used on both versions, so a word that only looks like the name stays equal. */
export function replacer(renames: readonly Renamed[]): (text: string) => string {
  if (renames.length === 0) return (text) => text;
  const escaped = (name: string): string => JSON.stringify(name).slice(1, -1);
  const names = new Map(renames.map(({ from, to }) => [escaped(from), escaped(to)]));
  const words = [...names.keys()]
    .toSorted((first, second) => second.length - first.length)
    .map((name) => name.replaceAll(/[\\^$.*+?()[\]{}|]/g, '\\$&'));
  const pattern = new RegExp(`(?<![\\p{L}\\p{N}_])(?:${words.join('|')})(?![\\p{L}\\p{N}_])`, 'gu');
  return (text) => text.replaceAll(pattern, (word) => names.get(word)!);
}

export function spellingOf(renames: readonly Renamed[], dialect: NodeSet): Spelling {
  const namesOf = (kind: Renamed['what']): Map<string | undefined, string> =>
    new Map(renames.flatMap(({ what, from, to }) => (what === kind ? [[from, to]] : [])));
  const [trees, tasks] = [namesOf('tree'), namesOf('task')];
  const values = renames.filter(({ what }) => what !== 'tree' && what !== 'task');
  const anywhere = replacer(values.filter((one) => !one.trees));
  const inTree = new Map(
    [...groupBy(values, (one) => one.trees?.[0]).values()].flatMap((own) =>
      (own[0]!.trees ?? []).map((tree): [Tree | undefined, typeof anywhere] => [tree, replacer(own)]),
    ),
  );
  return {
    name: (node) => (roleOf(node, dialect) === 'reference' ? trees : tasks).get(node.name) ?? node.name,
    text: (text, tree) => anywhere(inTree.get(tree)?.(text) ?? text),
  };
}
