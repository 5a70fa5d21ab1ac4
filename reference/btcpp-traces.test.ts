import { expect, test } from 'vitest';
import { expectTrace } from '../src/dialects/btcpp/testing/xml-project.ts';
import { readTraces } from '../src/dialects/core/testing/traces.ts';
import { referenceUrl } from './folder.ts';

const FOLDER = referenceUrl('btcpp/');
const traces = ['directed', 'generated', 'v3'].flatMap((kind) =>
  readTraces(new URL(`traces-${kind}.jsonl`, FOLDER)),
);

test('there are 409 traces', () => expect(traces).toHaveLength(409));
test.each(traces)('$name', expectTrace);
