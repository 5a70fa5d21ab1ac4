import { test } from 'vitest';
import { readTraces } from '../../core/testing/traces.ts';
import { expectTrace } from '../testing/traces.ts';

test.each(readTraces(new URL('../testing/traces-sample.jsonl', import.meta.url)))(
  '$name runs as in Godot',
  expectTrace,
);
