import { expect, test } from 'vitest';
import { core } from '../../dialects/core/dialect.ts';
import { rootOf } from '../../dialects/core/testing/rig.ts';
import { freshId } from '../ids.ts';
import type { Project } from '../project.ts';
import {
  addLocal,
  addParameter,
  moveParameterUp,
  removeParameter,
  updateKey,
  updateParameter,
} from './declarations.ts';

const patrol = { kind: 'tree', name: 'Patrol' } as const;
const route = { name: 'route', kind: 'key' } as const;
const speed = { name: 'speed', kind: 'float', default: { float: 2 } } as const;
const base = rootOf('sequence\n\ttree("Patrol", $beat)\n\ttree("Patrol", $wall, 3.0)\n\tPatrol(1)');
const root = rootOf('Walk($value, $local)').trees[0]!.root;
const project: Project = {
  ...base,
  trees: [...base.trees, { id: freshId(), name: 'Patrol', parameters: [route, speed], root, loose: [] }],
};
const passed = ({ trees }: Project) => trees[0]!.root!.children.map(({ args }) => args);
const [beat, wall, task] = [{ key: 'beat' }, { key: 'wall' }, [{ int: 1 }]];

test('references pass the same values after parameters change places, and a task of that name is left alone', () => {
  expect(passed(moveParameterUp(project, core, patrol, 1))).toEqual([
    [{ float: 2 }, beat],
    [{ float: 3 }, wall],
    task,
  ]);
});

test('a reference that relied on a default passes it once the parameter is required', () => {
  const required = updateParameter(project, core, patrol, 1, { name: 'speed', kind: 'float' });
  expect(passed(required)).toEqual([[beat, { float: 2 }], [wall, { float: 3 }], task]);
});

test('removing every parameter leaves no list and no arguments', () => {
  const bare = removeParameter(removeParameter(project, core, patrol, 0), core, patrol, 0);
  expect(bare.trees[1]).not.toHaveProperty('parameters');
  expect(passed(bare)).toEqual([[], [], task]);
});

test('a new parameter or local hides no key that the tree uses, and changes no reference', () => {
  const added = addParameter(addLocal(project, core, project.trees[1]!), core, patrol);
  expect(added.trees[1]).toMatchObject({
    parameters: [route, speed, { name: 'value2' }],
    locals: [{ key: 'local2' }],
  });
  expect(passed(added)).toEqual(passed(project));
});

test('a key keeps the fields that an edit does not name', () => {
  const typed = updateKey(project, 'hp', { type: 'number', team: true });
  expect(updateKey(typed, 'hp', { team: undefined }).blackboard).toStrictEqual([
    { key: 'hp', value: null, type: 'number' },
  ]);
});
