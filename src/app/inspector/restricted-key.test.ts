import { expect, test } from 'vitest';
import { restricted } from './restricted-key.ts';

test.each([
  ['calm', undefined, ['search'], { value: 'calm', oneOf: ['calm', 'search'] }],
  ['calm', undefined, ['calm'], { value: 'calm', oneOf: ['calm'] }],
  ['', undefined, ['search'], { value: 'search', oneOf: ['search'] }],
  ['b', ['a', 'b'], ['a', 'c'], { value: 'c', oneOf: ['a', 'c'] }],
  ['b', ['a', 'b'], ['a'], { value: 'a', oneOf: ['a'] }],
  [3, undefined, undefined, { value: '', oneOf: undefined }],
])('a key that starts as %j, one of %j, is allowed %j', (value, before, oneOf, after) =>
  expect(restricted({ key: 'k', value, oneOf: before }, { type: 'text', oneOf })).toMatchObject(after),
);
