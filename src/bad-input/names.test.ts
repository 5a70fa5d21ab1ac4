import { describe, expect, test } from 'vitest';
import { quote } from '../dialects/shared/godot-values.ts';
import { core } from '../dialects/core/dialect.ts';
import { DIALECTS, dialectOf } from '../dialects/testing/all.ts';
import { openFiles } from '../files/open.ts';
import { readProjectJson } from '../model/json/read.ts';
import { writeProjectJson } from '../model/json/write.ts';
import { allNodes } from '../model/lookup.ts';
import type { Project } from '../model/project.ts';
import { Play } from '../simulation/testing/play.ts';
import { AWKWARD_NAMES } from './testing/bad-files.ts';

const ports = (values: object) => Object.entries(values).map(([name, value]) => ({ name, value }));

/** By dialect: a tree that calls the task of that name, then sets the key of that name to 7. */
const ROOTS = {
  core: (name: string) => ({
    type: 'sequence',
    children: [
      { type: 'task', name },
      { type: 'set', args: [name, '7'] },
    ],
  }),
  btcpp: (name: string) => ({
    type: 'Sequence',
    children: [
      { type: 'Action', name },
      { type: 'SetBlackboard', ports: ports({ output_key: name, value: '7' }) },
    ],
  }),
  beehave: (name: string) => ({
    type: 'sequence',
    children: [
      { type: 'task', name },
      { type: 'blackboard_set', ports: ports({ key: quote(quote(name)), value: quote('7') }) },
    ],
  }),
};

function projectNamed(dialect: keyof typeof ROOTS, name: string) {
  const trees = [{ name, root: { ...ROOTS[dialect](name), label: name } }];
  const text = JSON.stringify({ format: 'tickwood', version: 1, dialect, name, entry: name, trees });
  return readProjectJson({ name: 'a.json', text }, DIALECTS);
}

function namesIn(project: Project, key: string) {
  const play = new Play({ ...project, entry: project.trees[0]!.name });
  play.ticks(1);
  const [root, task] = allNodes(project).map(({ node }) => node);
  return [project.trees[0]!.name, root!.label ?? root!.name, task!.name, Number(play.read(key))];
}

function exported(project: Project) {
  const format = dialectOf(project).formats[0]!;
  const text = format.write(project.trees, undefined, project);
  return openFiles([{ name: project.name + format.extensions[0], text }], DIALECTS).document.project;
}

describe.each(AWKWARD_NAMES)('%s as the name of a tree, a node, a task and a key', (name) => {
  const expected = [name, name, name, 7];

  test.each(['core', 'btcpp', 'beehave'] as const)('survives JSON in the %s dialect', (dialect) => {
    const text = writeProjectJson(projectNamed(dialect, name));
    expect(namesIn(readProjectJson({ name: 'a.json', text }, DIALECTS), name)).toEqual(expected);
  });

  test.each(['core', 'btcpp'] as const)('survives the files of the %s dialect', (dialect) => {
    expect(namesIn(exported(projectNamed(dialect, name)), name)).toEqual(expected);
  });
});

test.each([
  ['__proto__', '__proto__', '__proto__', 0],
  ['巡回', '巡回', '巡回', 0],
  ['<script>', '<script>', '_script_', 1],
  ['a"b', 'a_b', 'a_b', 2],
])(
  'in a scene %s is the node %s and the script %s, with a warning for each change',
  (name, label, task, count) => {
    const project = projectNamed('beehave', name);
    expect(namesIn(exported(project), name)).toEqual([name, label, task, 7]);
    const warnings = dialectOf(project).formats[0]!.portability(project, true);
    expect(warnings.filter(({ message }) => /its script is|node’s name/.test(message))).toHaveLength(count);
  },
);

const exportTo = async (extension: string, project: Project) =>
  (await core.codeExports.find((code) => code.extension === extension)!.load())(project);

test.each([
  ['<script>', 'script'],
  ['__proto__', 'proto'],
  ['a"b', 'a_b'],
  ['巡回', '巡回'],
])('the task %s is the GDScript method task_%s', async (name, method) => {
  const code = await exportTo('.gd', projectNamed('core', name));
  expect(code.match(/(?<=func ).*(?=\()/g)).toEqual([`task_${method}`, `_on_${method}_halted`]);
});

test.each(['__proto__', '巡回'])('the task %s is a C# method', async (name) => {
  expect(await exportTo('.cs', projectNamed('core', name))).toContain(`void ${name}()`);
});

test.each(['<script>', 'a"b'])('the task %s is refused by name in C#', async (name) => {
  await expect(exportTo('.cs', projectNamed('core', name))).rejects.toThrow(`"${name}"`);
});
