import { expect, test } from 'vitest';
import { DEFAULT_DIALECT } from '../../dialects/loader.ts';
import { idsOf } from '../../model/lookup.ts';
import { type Id, type TreeNode, createProject } from '../../model/project.ts';
import { combine } from './combine.ts';

/** Reads `a(b c)`. A name is its node's id, and one in capitals refers to that tree. */
function nodeOf(words: string[]): TreeNode {
  const name = words.shift()!;
  const children: TreeNode[] = [];
  if (words[0] === '(') for (words.shift(); words[0] !== ')' || !words.shift();) children.push(nodeOf(words));
  const type = /[A-Z]/.test(name) ? 'tree' : 'task';
  return { id: name as Id, type, name, args: [], children };
}

function projectOf(trees: Record<string, string>) {
  return createProject(
    'Test',
    'core',
    Object.entries(trees).map(([name, text]) => ({
      id: `tree ${name}` as Id,
      name,
      root: nodeOf(text.match(/\w+|[()]/g)!),
      loose: [],
    })),
  );
}

function combined(old: Record<string, string>, now: Record<string, string>) {
  const [before, after] = [projectOf(old), projectOf(now)];
  const kept = [...idsOf(after.trees)].filter((id) => idsOf(before.trees).has(id));
  const diff = { changes: [], pairs: new Map(kept.map((id) => [id, id])) };
  const { project, marks } = combine(before, after, diff, DEFAULT_DIALECT);
  const sign = (id: Id) => ({ added: '+', removed: '-' })[marks.kinds.get(id)?.[0] as string] ?? '';
  const shape = ({ id, name, children }: TreeNode): string =>
    sign(id) + name! + (children.length > 0 ? `(${children.map(shape).join(' ')})` : '');
  const shapes = project.trees.map(({ id, name, root, loose }) =>
    [sign(id) + name, ...[root!, ...loose].map(shape)].join(' '),
  );
  return { shapes, marks };
}

test.each([
  ['a(b c d)', 'a(b d e)', 'a(b -c d +e)'],
  ['a(b(c d) e)', 'a(e)', 'a(-b(-c -d) e)'],
  ['a(b c d)', 'a(x(b) d)', 'a(+x(b) -c d)'],
  ['a(b(c) d)', 'a(d c)', 'a(d -b(c))'],
  ['a(b(c d) e)', 'a(c d e)', 'a(-b c d e)'],
  ['a(b(c))', 'b(c)', '-a(b(c))'],
  ['a(b)', 'x(y)', '+x(+y) -a(-b)'],
])('%s and %s are drawn as %s', (old, now, shown) => {
  expect(combined({ Root: old }, { Root: now }).shapes).toEqual([`Root ${shown}`]);
});

test('a removed tree is kept, and whatever leads to a change holds it', () => {
  const same = { Root: 'a(b(Mid) c(d))', Mid: 'e(Low)' };
  const { shapes, marks } = combined({ ...same, Low: 'f(g h)', Old: 'i' }, { ...same, Low: 'f(g)' });
  expect(shapes.slice(2)).toEqual(['Low f(g -h)', '-Old -i']);
  expect([...marks.holders].filter((id) => !marks.kinds.has(id)).toSorted()).toEqual(
    ['Low', 'Mid', 'a', 'b', 'e', 'f', 'tree Low', 'tree Mid', 'tree Root'].toSorted(),
  );
});
