import { expect, test } from 'vitest';
import { compare, node, projectOf, set } from '../../dialects/beehave/testing/build.ts';
import { mainOf } from '../../dialects/btcpp/testing/xml-project.ts';
import { rootOf } from '../../dialects/core/testing/rig.ts';
import { dialectOf } from '../../dialects/testing/all.ts';
import { nodeText } from './scene/card.ts';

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
