import { expect, test } from 'vitest';
import { InputError } from '../../../model/problem.ts';
import { readRunning } from './running.ts';

const NODES = 'res://addons/beehave/nodes/';

const node = (parent: number, kind: string, script: string, more = {}) => ({
  parent,
  kind,
  script,
  name: 'Node',
  scriptName: '',
  ports: [],
  ...more,
});
const account = (...nodes: object[]) =>
  JSON.stringify({ scene: 'res://ai/owl.tscn', version: '2.8.0', nodes });
const TREE = node(-1, 'tree', 'res://own_tree.gd');

test('nodes have the types and names that their scene would give', () => {
  const { project } = readRunning(
    account(
      { ...TREE, ports: [['tick_rate', '1']] },
      node(0, 'decorator', `${NODES}decorators/limiter.gd`, { ports: [['max_count', '3.0']] }),
      node(1, 'composite', 'res://ai/vote.gd'),
      node(2, 'condition', 'res://ai/owl.tscn::GDScript_a1', { weight: 30 }),
      node(2, 'action', 'res://ai/owl.tscn::GDScript_b2', { scriptName: 'Hoot' }),
      node(2, 'foreign', 'res://Fly.cs'),
    ),
    'Game',
  );
  expect(project).toMatchObject({ entry: 'owl', settings: [{ name: 'version', value: '2.8.0' }] });
  const root = project.trees[0]!.root!;
  expect([root.type, root.ports]).toEqual(['beehave_tree', undefined]);
  expect(root.children).toMatchObject([
    {
      type: 'limiter',
      ports: [{ name: 'max_count', value: '3.0' }],
      children: [
        {
          type: 'custom_composite',
          name: 'vote',
          children: [
            { name: 'GDScript_a1', ports: [{ name: 'weight', value: '30' }] },
            { name: 'Hoot' },
            { name: 'Fly' },
          ],
        },
      ],
    },
  ]);
});

test.each([
  ['{', 'is not JSON'],
  [account(), 'has no nodes'],
  [account(TREE, node(0, 'other', '')), 'nodes.1.kind'],
  [account(TREE, node(5, 'action', '')), 'outside its parent'],
  [account(TREE, ...Array.from({ length: 300 }, (_, at) => node(at, 'decorator', ''))), 'nests deeper'],
])('a bad account is refused (%#)', (text, cause) => {
  expect(() => readRunning(text, 'Game')).toThrow(InputError);
  expect(() => readRunning(text, 'Game')).toThrow(cause);
});
