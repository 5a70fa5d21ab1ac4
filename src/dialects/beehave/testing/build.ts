import { freshId } from '../../../model/ids.ts';
import { type Json, type Project, type TreeNode, createProject } from '../../../model/project.ts';
import type { TextFile } from '../../../model/text-file.ts';
import { traceRun } from '../../../simulation/trace.ts';
import { beehave } from '../dialect.ts';
import { quote } from '../../shared/godot-values.ts';

/** A string is one of the user's leaves. */
export type Sketch = TreeNode | string;

function nodeOf(sketch: Sketch): TreeNode {
  return typeof sketch === 'string' ? { ...node('task'), name: sketch } : sketch;
}

export function node(type: string, values: Record<string, unknown> = {}, ...children: Sketch[]): TreeNode {
  const ports = Object.entries(values).map(([name, value]) => ({ name, value: String(value) }));
  return {
    id: freshId(),
    type,
    args: [],
    ...(ports.length > 0 && { ports }),
    children: children.map(nodeOf),
  };
}

export function named(
  type: string,
  name: string,
  values: Record<string, unknown> = {},
  ...children: Sketch[]
) {
  return { ...node(type, values, ...children), name };
}

export const set = (key: string, value: string) =>
  node('blackboard_set', { key: quote(key), value: quote(value) });

export const compare = (left: string, operator: number, right: string) =>
  node('blackboard_compare', { left_operand: quote(left), operator, right_operand: quote(right) });

interface Extras {
  stubs?: Record<string, string>;
  board?: Record<string, Json>;
  /** Further trees, by name. */
  scenes?: Record<string, Sketch>;
}

export function withStubs(project: Project, stubs: Record<string, string>): Project {
  const behaviours = Object.entries(stubs).map(([task, results]) => ({
    task,
    kind: 'pattern' as const,
    results,
  }));
  return { ...project, behaviours };
}

export function projectOf(root: Sketch, { stubs = {}, board = {}, scenes = {} }: Extras = {}): Project {
  const trees = Object.entries({ Main: root, ...scenes }).map(([name, top]) => ({
    id: freshId(),
    name,
    root: nodeOf(top),
    loose: [],
  }));
  const blackboard = Object.entries(board).map(([key, value]) => ({ key, value }));
  return withStubs({ ...createProject('Test', beehave.id, trees), entry: 'Main', blackboard }, stubs);
}

export function inVersion(project: Project, value: string): Project {
  return { ...project, settings: [{ name: 'version', value }] };
}

export function pluginFile(version: string): TextFile {
  return { name: 'addons/beehave/plugin.cfg', text: `[plugin]\nname="Beehave"\nversion="${version}"\n` };
}

export function ticksOf(project: Project, length: number, { seed = 1, dt = 1 / 60 } = {}) {
  const run = traceRun(project, beehave, { seed, dt });
  return Array.from({ length }, () => run.next().value);
}

/** As in `RRS`. */
export function resultsOf(project: Project, length: number, dt?: number): string {
  return ticksOf(project, length, { dt })
    .map(({ root }) => root)
    .join('');
}

/** Each tick's calls, as in `AB A`. */
export function callsOf(project: Project, length: number, seed?: number): string[] {
  return ticksOf(project, length, { seed }).map(({ calls }) => calls.join(''));
}
