import { expect, test } from 'vitest';
import { readTraces } from '../../src/dialects/core/testing/traces.ts';
import { expectTracesInGodot } from './testing/runs.ts';

test('all the reference traces', () => {
  const traces = ['panda/traces-directed', 'panda/traces-generated', 'core/traces-generated'].flatMap(
    (file) => readTraces(new URL(`../../../shared/reference/${file}.jsonl`, import.meta.url)),
  );
  expect(traces).toHaveLength(374);
  expectTracesInGodot(traces);
});
