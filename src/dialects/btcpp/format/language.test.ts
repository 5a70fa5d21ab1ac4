import fc from 'fast-check';
import { expect, test } from 'vitest';
import { clipScript } from '../../../model/edits/clipping.ts';
import { shapeOf } from '../../../model/testing/shape.ts';
import { btcpp } from '../dialect.ts';
import { language } from './language.ts';
import { open } from './testing/round-trip.ts';
import { DELIVERY } from './testing/samples.ts';

test('highlights tags, values, keys and comments', () => {
  const text = `<Sequence>a="b"<!-- <A/> --><Script code="a > b"/><Drive goal='{door}'/>`;
  expect(
    [...language.highlight(text)].map(({ from, to, kind }) => `${kind} ${text.slice(from, to)}`),
  ).toEqual([
    'keyword Sequence',
    'comment <!-- <A/> -->',
    'builtIn Script',
    'string "a > b"',
    "key '{door}'",
  ]);
});

test('highlights of broken text are in order', () => {
  fc.assert(
    fc.property(fc.nat(DELIVERY.length), fc.nat(DELIVERY.length), (start, end) => {
      const text = DELIVERY.slice(start) + DELIVERY.slice(0, end);
      const offsets = [...language.highlight(text)].flatMap(({ from, to }) => [from, to]);
      expect(offsets).toEqual(offsets.toSorted((first, second) => first - second));
    }),
    { seed: 8 },
  );
});

test.each([
  ['  <Dr', 'Dr', 'Drive'],
  ['<', '', 'Sequence'],
  ['<Drive goal="1" sp', 'sp', 'speed'],
  ['<Action ID="Drive" ', '', 'goal'],
  ['<SubTree ID="K', 'K', 'Knock'],
  ['<Drive goal="{d', '{d', '{door}'],
])('after %s it suggests', (line, typed, label) => {
  const { from, suggestions } = language.suggest(open(DELIVERY).project, line)!;
  expect(line.slice(from)).toBe(typed);
  expect(suggestions.map((suggestion) => suggestion.label)).toContain(label);
});

test('copied elements paste as branches', () => {
  const { trees } = clipScript({ name: 'Pasted', text: '  <A/>\n<Inverter><B/></Inverter>' }, btcpp)!;
  expect(trees[0]!.loose.map(shapeOf)).toEqual(['A', 'Inverter[B]']);
});
