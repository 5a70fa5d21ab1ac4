import { expect, test } from 'vitest';
import { expectTrace } from '../src/dialects/beehave/testing/traces.ts';
import { readTraces } from '../src/dialects/core/testing/traces.ts';

const traces = readTraces(new URL('../../shared/reference/beehave/traces-generated.jsonl', import.meta.url));

test('there are 120 beehave traces', () => expect(traces).toHaveLength(120));
test.each(traces)('$name', expectTrace);
