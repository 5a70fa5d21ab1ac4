import { expect, test } from 'vitest';
import { formProblemsOf } from '../../../files/scripts.ts';
import { updateNode } from '../../../model/edits/update.ts';
import { derivedIds } from '../../../model/ids.ts';
import { btcpp } from '../dialect.ts';
import { readXml } from './read.ts';
import { edited, open, savedTexts } from './testing/round-trip.ts';

const xml = (body: string) => `<root BTCPP_format="4"><BehaviorTree ID="T">${body}</BehaviorTree></root>`;

test('a node’s span is its start tag', () => {
  const tags = [`<Sequence name = 'a>b'\r\n _while="x &lt; 1" >`, '<A />'];
  const text = xml(`${tags.join('')}</Sequence>`);
  const { spans } = readXml({ name: 'a.xml', text }, derivedIds());
  expect([...spans.values()].map(({ from, to }) => text.slice(from, to))).toEqual([
    '<BehaviorTree ID="T">',
    ...tags,
  ]);
});

test('explicit forms that come under a ReactiveSequence turn compact, and keep their kinds', () => {
  const start = open(
    xml('<Sequence><Condition ID="Near"/><Decorator ID="Inverter"><Action ID="Go"/></Decorator></Sequence>'),
  );
  const { id } = start.project.trees[0]!.root!;
  const document = edited(start, (project) =>
    updateNode(project, id, (node) => ({ ...node, type: 'ReactiveSequence' })),
  );
  const saved = savedTexts(document)[0]!;
  expect(saved).toContain('<ReactiveSequence><Near/><Inverter><Action ID="Go"/></Inverter>');
  expect(open(saved).project.tasks).toMatchObject([{ name: 'Near', kind: 'condition' }]);
});

test('an explicit form has a warning while it stands directly under a ReactiveSequence', () => {
  const text = xml(
    '<ReactiveSequence><Condition ID="Near"/><SubTree ID="U"/><Inverter><Action ID="Go"/></Inverter></ReactiveSequence>',
  );
  const start = open(text);
  const { id, children } = start.project.trees[0]!.root!;
  expect(formProblemsOf(start, btcpp)).toMatchObject([{ code: 'reactive-explicit', node: children[0]!.id }]);
  const plain = edited(start, (project) =>
    updateNode(project, id, (node) => ({ ...node, type: 'Sequence' })),
  );
  expect(formProblemsOf(plain, btcpp)).toEqual([]);
  expect(formProblemsOf(open(text.replace('"4"', '"3"')), btcpp)).toEqual([]);
});
