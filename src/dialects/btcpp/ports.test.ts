import { expect, test } from 'vitest';
import type { Project } from '../../model/project.ts';
import { btcppNodes } from './node-set.ts';
import { portsOf } from './port-list.ts';
import { keysOf } from './ports.ts';
import { mainOf } from './testing/xml-project.ts';

const rootOf = (project: Project) => project.trees[0]!.root!;
const ungrouped = (project: Project, node = rootOf(project)) =>
  portsOf(project, node).flatMap(({ name, group }) => (group ? [] : name));

test("built-in ports follow the file's version", () => {
  const body = '<Parallel><A/></Parallel>';
  expect(ungrouped(mainOf(body))).toEqual(['success_count', 'failure_count']);
  const old = mainOf(body, { version: 3 });
  expect(portsOf(old, rootOf(old)).map(({ name }) => name)).toEqual([
    'success_threshold',
    'failure_threshold',
  ]);
});

test("a user's node has its model's ports, or else those of its other uses", () => {
  const body = '<Sequence><A own="1"/><A other="2"/></Sequence>';
  const more = '<TreeNodesModel><Action ID="A"><input_port name="declared"/></Action></TreeNodesModel>';
  const portsOfFirst = (project: Project) => ungrouped(project, rootOf(project).children[0]);
  expect(portsOfFirst(mainOf(body))).toEqual(['own', 'other']);
  expect(portsOfFirst(mainOf(body, { more }))).toEqual(['declared', 'own']);
});

test("a subtree call offers its tree's keys", () => {
  const more = '<BehaviorTree ID="T"><A p="{goal}" q="{@top}" r="{_own}"/></BehaviorTree>';
  expect(ungrouped(mainOf('<SubTree ID="T"/>', { more }))).toEqual(['_autoremap', 'goal']);
});

test('keys come from ports and scripts', () => {
  const node = rootOf(mainOf('<Sleep msec="{=}" _post="a := @b; c += a" _note="{d}"/>'));
  expect(keysOf(btcppNodes, node).map((access) => access.join(' '))).toEqual([
    'msec read',
    'b read',
    'a write',
    'a read',
    'c read',
    'c write',
  ]);
});
