import fc from 'fast-check';
import { expect, test } from 'vitest';
import { notationOf } from './notation.ts';
import { parseValue } from '../shared/godot-values.ts';

test('typed text is stored as that string, and shown as it was typed', () => {
  const types = fc.constantFrom('Expression', 'String', 'StringName');
  fc.assert(
    fc.property(types, fc.string(), (type, text) => {
      const stored = notationOf({ name: 'p', type }, undefined)!.read(text);
      expect(parseValue(stored)).toBe(text);
      expect(notationOf({ name: 'p', type }, stored)!.show(stored)).toBe(text);
    }),
    { seed: 1 },
  );
});

test('a property of no known type is text if its value, its default or its like’s value is', () => {
  expect(notationOf({ name: 'p' }, '&"idle"')?.read('run')).toBe('&"run"');
  expect(notationOf({ name: 'p', default: '"idle"' }, undefined)?.read('5')).toBe('"5"');
  expect(notationOf({ name: 'p' }, undefined, '"idle"')?.read('run')).toBe('"run"');
});

test.each([
  [undefined, undefined],
  [undefined, '5'],
  [undefined, '^"a/b"'],
  ['String', '"two\nlines"'],
  ['Expression', '5'],
  ['int', '"5"'],
])('a property of type %s with the value %j keeps the scene’s notation', (type, stored) => {
  expect(notationOf({ name: 'p', type }, stored)).toBeUndefined();
});
