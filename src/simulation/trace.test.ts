import { describe, expect, test } from 'vitest';
import { core } from '../dialects/core/dialect.ts';
import { projectFromScript } from '../dialects/core/testing/script.ts';
import { expectTrace, readTraces } from '../dialects/core/testing/traces.ts';
import { traceRun } from './trace.ts';

describe("Panda BT's own traces", () => {
  const traces = readTraces(new URL('../dialects/core/testing/traces-directed.jsonl', import.meta.url));
  test.each(traces)('$name', expectTrace);
});

test("ticks count from 1, and list only users' tasks", () => {
  const script = 'tree "Root"\n\trace Patrol Running Wait(1)';
  const [first, second] = traceRun(projectFromScript(script, { Patrol: 'R' }), core);
  expect(first).toEqual({ tick: 1, calls: ['Patrol'], starts: ['Patrol'], halts: [], root: 'R', logs: [] });
  expect(second).toEqual({ tick: 2, calls: ['Patrol'], starts: [], halts: ['Patrol'], root: 'S', logs: [] });
});

test('logs and faults name their node', () => {
  const [first] = traceRun(projectFromScript('tree "Root"\n\tsequence DebugLog("hi") @check("-x")'), core);
  expect(first!.logs.map(({ level, text, instance }) => [level, text, instance?.node.id])).toEqual([
    ['info', 'hi', 'Root.2'],
    ['fault', 'In "-x": Cannot negate null. There is no value in "x".', 'Root.3'],
  ]);
});
