import { expect, it } from 'vitest';
import { RawText } from './line-ends.ts';

it('edits a text with mixed line ends without touching them', () => {
  const text = new RawText('a\r\nb\nc\r\nd');
  expect(text.shown).toBe('a\nb\nc\nd');
  expect([0, 1, 2, 4, 5, 6].map((position) => text.toShown(text.toRaw(position)))).toEqual([
    0, 1, 2, 4, 5, 6,
  ]);
  expect(
    text.edited([
      { from: 1, to: 1, insert: '\nx' },
      { from: 5, to: 6, insert: ' ' },
    ]),
  ).toBe('a\r\nx\r\nb\nc d');
});
