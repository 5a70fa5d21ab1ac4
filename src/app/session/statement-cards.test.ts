import { expect, test } from 'vitest';
import { compare, node, projectOf, set } from '../../dialects/beehave/testing/build.ts';
import { mainOf } from '../../dialects/btcpp/testing/xml-project.ts';
import { rootOf } from '../../dialects/core/testing/rig.ts';
import { dialectOf } from '../../dialects/testing/all.ts';
import { entryFor } from '../editing/catalogue.ts';
import { buildScene } from './scene/build-scene.ts';
import { nodeText } from './scene/card.ts';
import { searchNodes } from './search.ts';

const key = String.raw`"\"hp\""`;

test.each([
  ['hp = 100', '', rootOf('@set("hp", "100")')],
  ['a := 1; b := 2', '', mainOf('<Script code="a := 1;&#10;  b := 2"/>')],
  ['hp > 3', '', mainOf('<ScriptCondition name="ScriptCondition" code="hp > 3"/>')],
  ['goal = {home}', '', mainOf('<SetBlackboard value="{home}" output_key="goal"/>')],
  ['Alive', 'hp > 3 · ScriptCondition', mainOf('<ScriptCondition name="Alive" code="hp > 3"/>')],
  ['Script', '', mainOf('<Script/>')],
  ['"hp" = 100', '', projectOf(set('"hp"', '100'))],
  ['erase "hp"', '', projectOf(node('blackboard_erase', { key }))],
  ['has "hp"', '', projectOf({ ...node('blackboard_has', { key }), label: 'BlackboardHasCondition2' })],
  ['get_value("hp") > 3', '', projectOf(compare('get_value("hp")', 2, '3'))],
  ['Heal', '"hp" = 100 · Blackboard Set', projectOf({ ...set('"hp"', '100'), label: 'Heal' })],
  ['Blackboard Set', '', projectOf(node('blackboard_set'))],
])('a card is titled %s', (title, detail, project) => {
  expect(nodeText(project.trees[0]!.root!, dialectOf(project), project)).toMatchObject({ title, detail });
});

test.each([
  'Switch alert',
  'For each spot in spots',
  'On noise → at',
  'On noise',
  'Send alarm',
  'Send alarm with vec(1, 2)',
  'Wait until hp > 3',
])('the search makes the node whose card reads %s', (text) => {
  const project = rootOf('Idle');
  expect(nodeText(entryFor(project, text).create(), dialectOf(project), project).title).toBe(text);
});

test('a child’s card has its case, and follows an edit to its parent alone', () => {
  const project = rootOf('sequence A B');
  const tree = project.trees[0]!;
  const captions = (...args: string[]) => {
    const trees = [{ ...tree, root: { ...tree.root!, type: 'switch', args } }];
    const { nodes } = buildScene({ ...project, trees }, tree.id, dialectOf(project));
    return nodes.slice(2).map(({ card }) => card.captionLines[0]);
  };
  expect(captions('alert')).toEqual(['no case', 'default']);
  expect(captions('alert', 'calm')).toEqual(['"calm"', 'default']);
  expect(captions('alert', 'calm', 'fight')).toEqual(['"calm"', '"fight"']);
});

test('a search for a case finds its child', () => {
  const project = rootOf('sequence A B');
  const tree = project.trees[0]!;
  const trees = [{ ...tree, root: { ...tree.root!, type: 'switch', args: ['alert', 'calm', 'fight'] } }];
  expect(
    searchNodes({ ...project, trees }, dialectOf(project), 'fight').map(({ node }) => node.name),
  ).toEqual(['B']);
});
