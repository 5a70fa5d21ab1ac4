import { describe, expect, test } from 'vitest';
import { expectTrace, readTraces } from '../src/dialects/core/testing/traces.ts';
import { referenceUrl } from './folder.ts';

const SUITES = [
  { dialect: 'panda', files: ['traces-directed.jsonl', 'traces-generated.jsonl'], count: 254 },
  { dialect: 'core', files: ['traces-generated.jsonl'], count: 120 },
];

describe.each(SUITES)('$dialect traces', ({ dialect, files, count }) => {
  const folder = referenceUrl(`${dialect}/`);
  const traces = files.flatMap((file) => readTraces(new URL(file, folder)));

  test(`there are ${count}`, () => expect(traces).toHaveLength(count));
  test.each(traces)('$name', expectTrace);
});
