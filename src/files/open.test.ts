import { expect, test } from 'vitest';
import { coreNodes } from '../dialects/core/node-set.ts';
import type { Dialect, FileFormat } from '../model/dialect.ts';
import { allNodes } from '../model/lookup.ts';
import { openFiles } from './open.ts';

/** Each line, "empty NAME", defines a tree with no nodes. */
const format: FileFormat = {
  id: 'lines',
  title: 'Lines',
  extensions: ['.ai.txt'],
  claim: ({ text }) => (text.startsWith('empty ') ? 'sure' : 'no'),
  read({ text }, nextId) {
    const names = text.split('\n').map((line) => line.slice('empty '.length));
    const trees = names.map((name) => ({ id: nextId(name, 0), name, root: null, loose: [] }));
    return { trees, spans: new Map(trees.map(({ id }, index) => [id, { from: 0, to: 0, line: index + 1 }])) };
  },
};
const dialect: Dialect = { ...coreNodes, formats: [format], checks: [] };

const open = (files: Record<string, string>) =>
  openFiles(
    Object.entries(files).map(([name, text]) => ({ name, text })),
    [dialect],
  );
const json = (fields: object) => JSON.stringify({ format: 'tickwood', version: 1, trees: [], ...fields });

test('goes by content, names the project after the first file and keeps foreign text', () => {
  const opened = open({
    'dir/Boss v1.2.AI.txt': 'empty Root',
    'b.json': 'empty A\nempty B',
    'c.txt': json({}),
  });
  expect(opened.format).toBe('lines');
  expect(opened.document.project.name).toBe('Boss v1.2');
  expect(opened.document.sources).toEqual([
    { name: 'dir/Boss v1.2.AI.txt', text: 'empty Root', format: 'lines', ids: ['Root.0'] },
    { name: 'b.json', text: 'empty A\nempty B', format: 'lines', ids: ['A.0', 'B.0'] },
  ]);
  expect(opened.placeOf(opened.document.project.trees[2]!.id)).toEqual({ file: 'b.json', line: 2 });
});

test('takes the name that a JSON file gives', () => {
  expect(open({ 'a.txt': 'empty Root', 'b.json': json({ name: 'Boss' }) }).document.project.name).toBe(
    'Boss',
  );
});

test('places the nodes of a JSON file, whatever the order of its keys', () => {
  const { document, placeOf } = open({
    'a.json': `{"blackboard": [{"key": "k", "value": {"trees": [{"root": {}}]}}], "trees": [
      {"loose": [
        {"type": "fail"}], "name": "Root", "root":
        {"children": [
          {"type": "task", "name": "A", "args": [{"int": 1}]},
          {"type": "succeed"}], "type": "sequence"}}], "format": "tickwood", "version": 1}`,
  });
  const lines = allNodes(document.project).map(({ node }) => [node.type, placeOf(node.id)?.line]);
  expect(Object.fromEntries(lines)).toEqual({ fail: 3, sequence: 4, task: 5, succeed: 6 });
  expect(placeOf(document.project.trees[0]!.id)).toEqual({ file: 'a.json', line: 2 });
});

test('gives new ids where two files use the same, and their layout follows', () => {
  const file = (name: string) =>
    json({
      trees: [{ id: 't', name, root: { id: 'n', type: 'fail' } }],
      layout: {
        nodes: [{ id: 'n', folded: true }],
        notes: [{ id: 'x', tree: 't', at: { x: 0, y: 0 }, text: name }],
      },
    });
  const { trees, layout } = open({ 'a.json': file('A'), 'b.json': file('B') }).document.project;
  expect(trees.flatMap(({ id, root }) => [id, root!.id])).toEqual(['t', 'n', 'B.0', 'B.1']);
  expect(layout.nodes.map(({ id }) => id)).toEqual(['n', 'B.1']);
  expect(layout.notes.map(({ id, tree }) => [id, tree])).toEqual([
    ['x', 't'],
    ['x.0', 'B.0'],
  ]);
});

test('joins declarations that agree and refuses those that do not', () => {
  const health = (value: number) => json({ blackboard: [{ key: 'health', value }] });
  expect(open({ a: health(1), b: health(1) }).document.project.blackboard).toEqual([
    { key: 'health', value: 1 },
  ]);
  expect(() => open({ a: health(1), b: health(2) })).toThrow('key "health" differs from that in a');
  expect(() => open({ a: json({ entry: 'A' }), b: json({ entry: 'B' }) })).toThrow('entry differs');
});

test.each([
  ['a.json', ' \n', 'The file is empty'],
  ['a.txt', 'Dear diary', 'Tickwood JSON, Lines'],
  ['a.json', 'Dear diary', 'not valid JSON'],
  ['a.txt', `// mine\n${json({})}`, 'JSON has no comments'],
])('says why %s holding %j does not open', (name, text, cause) => {
  expect(() => open({ [name]: text })).toThrow(cause);
});
