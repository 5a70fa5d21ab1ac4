import type { Project } from '../project.ts';
import { type Subject, nameOfSubject } from '../task-behaviour.ts';

type ListName = {
  [Name in keyof Project]-?: Project[Name] extends readonly unknown[] ? Name : never;
}[keyof Project];

export type NamedList = Exclude<ListName, 'trees'>;

/** The sections that are lists of things with unique names: the key that holds the name, and what to call one. */
export const NAMED_LISTS: {
  readonly [Name in NamedList]: { readonly key: keyof Project[Name][number]; readonly noun: string };
} = {
  tasks: { key: 'name', noun: 'task' },
  blackboard: { key: 'key', noun: 'blackboard key' },
  behaviours: { key: 'task', noun: 'behaviour of task' },
  rules: { key: 'name', noun: 'rule' },
  scenarios: { key: 'name', noun: 'scenario' },
};

export const NAMED_LIST_NAMES = Object.keys(NAMED_LISTS) as readonly NamedList[];

export function nameOfEntry(list: NamedList, entry: object): string {
  if (list === 'behaviours') return nameOfSubject(entry as Subject);
  return Reflect.get(entry, NAMED_LISTS[list].key) as string;
}
