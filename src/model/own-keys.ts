// A tree's parameters and locals, which hide the agent's keys of the same names.
import type { Tree } from './project.ts';

export function ownKeyNames({ parameters = [], locals = [] }: Tree): string[] {
  return [...parameters.map(({ name }) => name), ...locals.map(({ key }) => key)];
}

/** Whether the key, or the path of fields, means one of the tree's own inside it. */
export function hides(tree: Tree, name: string): boolean {
  return ownKeyNames(tree).includes(name.split('.', 1)[0]!);
}
