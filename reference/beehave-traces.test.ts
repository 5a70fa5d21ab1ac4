import { expect, test } from 'vitest';
import { expectTrace } from '../src/dialects/beehave/testing/traces.ts';
import { readTraces } from '../src/dialects/core/testing/traces.ts';
import { referenceUrl } from './folder.ts';

const traces = readTraces(referenceUrl('beehave/traces-generated.jsonl'));
const older = readTraces(referenceUrl('beehave/traces-versions.jsonl'));

test('there are 120 beehave traces', () => expect(traces).toHaveLength(120));
test.each(traces)('$name', expectTrace);

test('there are 150 traces of older versions', () => expect(older).toHaveLength(150));
test.each(older)('$name in $version', expectTrace);
