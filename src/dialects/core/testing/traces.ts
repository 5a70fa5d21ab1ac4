import { readFileSync } from 'node:fs';
import { expect } from 'vitest';
import { validate } from '../../../model/validate.ts';
import { traceRun } from '../../../simulation/trace.ts';
import { core } from '../dialect.ts';
import { projectFromScript } from './script.ts';

export interface TraceCase {
  name: string;
  source: string;
  /** Of the engine, if it is not the latest. */
  version?: string;
  dt: number;
  leaves: Record<string, string>;
  /** Panda's own traces have no `halts`. */
  ticks: { calls: string[]; starts: string[]; halts?: string[]; root: string }[];
}

export function readTraces(file: URL): TraceCase[] {
  const lines = readFileSync(file, 'utf8').trim().split('\n');
  return lines.map((line) => JSON.parse(line) as TraceCase);
}

export function expectTrace({ source, dt, leaves, ticks }: TraceCase): void {
  const project = projectFromScript(source, leaves);
  expect(validate(project, core).filter(({ severity }) => severity === 'error')).toEqual([]);
  const run = traceRun(project, core, { seed: 1, dt });
  expect(ticks.map(() => run.next().value)).toMatchObject(ticks);
}
