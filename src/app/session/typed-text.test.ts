import { expect, it } from 'vitest';
import { parseArgument } from './argument-text.ts';
import { formatValue, parseValue } from './value-text.ts';

it('reads blackboard values as people type them', () => {
  const typed = ['12', '１２', '.5', 'True', 'player', "'7'", '"7"', '{"x": 1}', '', '巡回'];
  expect(typed.map(parseValue)).toEqual([12, 12, 0.5, true, 'player', '7', '7', { x: 1 }, null, '巡回']);
  for (const text of typed) expect(parseValue(formatValue(parseValue(text)))).toEqual(parseValue(text));
  for (const text of ['{x: 1}', '1,5', '1o', '1e999', '['.repeat(40) + ']'.repeat(40)])
    expect(() => parseValue(text)).toThrow(/JSON|finite/);
});

it('keeps whole and decimal arguments apart', () => {
  expect(parseArgument('2', 'float')).toEqual({ float: 2 });
  expect(parseArgument('2', 'int')).toEqual({ int: 2 });
  expect(() => parseArgument('2.5', 'int')).toThrow(/whole/);
  expect(() => parseArgument('3000000000', 'int')).toThrow(/32-bit/);
  expect(() => parseArgument('2,5', 'float')).toThrow(/dot/);
});

it('reads a key with or without its dollar sign', () => {
  for (const text of ['target', ' $target']) expect(parseArgument(text, 'key')).toEqual({ key: 'target' });
  expect(() => parseArgument('$', 'key')).toThrow(/name of a key/);
});
