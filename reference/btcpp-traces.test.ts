import { expect, test } from 'vitest';
import { expectTrace } from '../src/dialects/btcpp/testing/xml-project.ts';
import { readTraces } from '../src/dialects/core/testing/traces.ts';
import { referenceUrl } from './folder.ts';

const FOLDER = referenceUrl('btcpp/');
const traces = ['directed', 'generated'].flatMap((kind) =>
  readTraces(new URL(`traces-${kind}.jsonl`, FOLDER)),
);

test('there are 259 traces', () => expect(traces).toHaveLength(259));
test.each(traces)('$name', expectTrace);
