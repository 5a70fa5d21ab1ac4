import { expect, test } from 'vitest';
import { readTraces } from '../core/testing/traces.ts';
import { btcppNodes } from './node-set.ts';
import { expectTrace } from './testing/xml-project.ts';

test.each(readTraces(new URL('testing/traces-directed.jsonl', import.meta.url)))('$name', expectTrace);

test('only the custom types have no rules', () => {
  const without = [...btcppNodes.nodeTypes.values()].filter((type) => !type.rules);
  expect(without.map(({ type }) => type)).toEqual(['Control', 'Decorator']);
});
