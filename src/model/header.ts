import { patched } from './edits/update.ts';
import { isRecord } from './json/header.ts';
import type { KeyDeclaration, Project, TaskDeclaration, Tree } from './project.ts';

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

export function hasSameOwnKeys(first: Tree, second: Tree): boolean {
  return isSameData(first.parameters, second.parameters) && isSameData(first.locals, second.locals);
}

export function tasksByName({ tasks = [] }: Header): Map<string, TaskDeclaration> {
  return new Map(tasks.map((task) => [task.name, task]));
}

/** Of several declarations of a task, the one with the most ports wins. For anything else, the first header wins. */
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

export function firstOfEach<Item>(items: readonly Item[], keyOf: (item: Item) => string): Item[] {
  const seen = new Set<string>();
  return items.filter((item) => !seen.has(keyOf(item)) && seen.add(keyOf(item)));
}

export function firstOfEachKey(keys: readonly KeyDeclaration[]): KeyDeclaration[] {
  return firstOfEach(keys, ({ key }) => key);
}

/** Those of the keys that the header lacks, or gives differently. */
export function keysBeyond(keys: readonly KeyDeclaration[], { blackboard = [] }: Header): KeyDeclaration[] {
  const given = new Map(blackboard.map((declared) => [declared.key, declared]));
  return keys.filter((declared) => !isSameData(declared, given.get(declared.key)));
}
