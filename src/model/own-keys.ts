// A tree's parameters and locals, which hide the agent's keys of the same names.
import type { Tree } from './project.ts';

export function ownKeyNames({ parameters = [], locals = [] }: Tree): string[] {
  return [...parameters.map(({ name }) => name), ...locals.map(({ key }) => key)];
}
