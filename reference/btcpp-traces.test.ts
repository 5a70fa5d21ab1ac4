import { expect, test } from 'vitest';
import { expectTrace } from '../src/dialects/btcpp/testing/xml-project.ts';
import { readTraces } from '../src/dialects/core/testing/traces.ts';

const FOLDER = new URL('../../shared/reference/btcpp/', import.meta.url);
const traces = ['directed', 'generated'].flatMap((kind) =>
  readTraces(new URL(`traces-${kind}.jsonl`, FOLDER)),
);

test('there are 259 traces', () => expect(traces).toHaveLength(259));
test.each(traces)('$name', expectTrace);
