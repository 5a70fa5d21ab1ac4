import { expect, test } from 'vitest';
import { isPositional } from '../../../model/ids.ts';
import { allNodes } from '../../../model/lookup.ts';
import { readRunning } from './running.ts';

const XML = `<root BTCPP_format="4">
<BehaviorTree ID="Main" _fullpath=""><Sequence name="Sequence" _uid="1">
<SubTree ID="Go" _fullpath="out" _uid="2"/><SubTree ID="Go" _fullpath="Go::4" _uid="4"/></Sequence></BehaviorTree>
<BehaviorTree ID="Go" _fullpath="out"><Move name="Move" _uid="3" speed="1" to="{a}"/></BehaviorTree>
<BehaviorTree ID="Go" _fullpath="Go::4"><Move name="Move" _uid="5" speed="1" to="{a}"/></BehaviorTree>
<TreeNodesModel><Control ID="Sequence"/><Action ID="Unused"/>
<Action ID="Move"><input_port name="speed" default="1"/><input_port name="to"/></Action></TreeNodesModel></root>`;

test('gives one tree for its copies, without what the library added', () => {
  const { project, numbers, boards } = readRunning(XML, 'robot');
  expect(project.trees.map(({ name }) => name)).toEqual(['Main', 'Go']);
  expect(project.trees[0]!.root!.children.map(({ label }) => label)).toEqual(['out', undefined]);
  expect(project.trees[1]!.root!.ports).toEqual([{ name: 'to', value: '{a}' }]);
  expect(project.trees[1]!.root!.label).toBeUndefined();
  expect(project.tasks.map(({ name }) => name)).toEqual(['Move']);
  expect(numbers).toEqual([1, 2, 3, 4, 5]);
  expect([...boards!.keys()]).toEqual(['Main', 'out', 'Go::4']);
  expect(new Set(boards!.values()).size).toBe(3);
});

test('ids say that they come from positions, so that a breakpoint does not follow one into another tree', () => {
  const ids = allNodes(readRunning(XML, 'robot').project).map(({ node }) => node.id);
  expect(ids.filter(isPositional)).toHaveLength(4);
});

test.each([
  [' _uid="5"', '', 'no valid _uid'],
  ['_uid="5"', '_uid="3"', 'Two nodes'],
  ['_fullpath="out">', '_fullpath="in">', 'no copy'],
])('refuses %s as %s', (from, to, message) => {
  expect(() => readRunning(XML.replace(from, to), 'robot')).toThrow(message);
});
