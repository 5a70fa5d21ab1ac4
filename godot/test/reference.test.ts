import { expect, test } from 'vitest';
import { readTraces } from '../../src/dialects/core/testing/traces.ts';
import { expectTracesInGodot } from './testing/runs.ts';
import { referenceUrl } from '../../reference/folder.ts';

test('all the reference traces', () => {
  const traces = ['panda/traces-directed', 'panda/traces-generated', 'core/traces-generated'].flatMap(
    (file) => readTraces(referenceUrl(`${file}.jsonl`)),
  );
  expect(traces).toHaveLength(374);
  expectTracesInGodot(traces);
});
