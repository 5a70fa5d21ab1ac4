import { expect, test } from 'vitest';
import { btcpp } from '../dialects/btcpp/dialect.ts';
import { mainOf } from '../dialects/btcpp/testing/xml-project.ts';
import { mapNodes } from '../dialects/core/testing/rig.ts';
import type { PortDeclaration } from '../model/ports.ts';
import type { Project } from '../model/project.ts';
import { sameLogic } from './same-logic.ts';

const declaring = (port: Partial<PortDeclaration>): Project => ({
  ...BASE,
  tasks: [{ name: 'Go', kind: 'tree', parameters: [], ports: [{ name: 'speed', default: '1', ...port }] }],
});
const BASE = mainOf('<Sequence><AlwaysSuccess/></Sequence>');
const PROJECT = declaring({});

test.each([
  ['a port’s default', false, declaring({ default: '2' })],
  ['a field of the project that is yet to come', false, { ...PROJECT, teams: ['Red'] }],
  ['a field of a node that is yet to come', false, mapNodes(PROJECT, (node) => ({ ...node, priority: 1 }))],
  ['a port’s description', true, declaring({ description: 'How fast.' })],
  ['labels and comments', true, mapNodes(PROJECT, (node) => ({ ...node, label: 'A', comment: 'B' }))],
  ['the name', true, { ...PROJECT, name: 'Other' }],
])('after a change to %s, the logic is the same: %s', (_, isSame, edited) => {
  expect(sameLogic(PROJECT, edited, btcpp)).toBe(isSame);
});

test.each([
  [{ team: true }, false],
  [{ type: 'text' }, false],
  [{ oneOf: ['a'] }, false],
  [{ value: 'b', description: 'A letter.' }, true],
])('after a key is given %j, the logic is the same: %s', (fields, isSame) => {
  const [plain, edited] = [{}, fields].map((more) => ({
    ...PROJECT,
    blackboard: [{ key: 'k', value: 'a', ...more }],
  }));
  expect([sameLogic(plain!, edited!, btcpp), sameLogic(edited!, plain!, btcpp)]).toEqual([isSame, isSame]);
});
