import { expect } from 'vitest';
import { openFiles } from '../../../files/open.ts';
import { runBlockers, validate } from '../../../model/validate.ts';
import type { TraceCase } from '../../core/testing/traces.ts';
import { beehave } from '../dialect.ts';
import { pluginFile, ticksOf, withStubs } from './build.ts';

export function expectTrace({ source, version, dt, leaves, ticks }: TraceCase): void {
  const plugin = version ? [pluginFile(version)] : [];
  const project = withStubs(
    openFiles([{ name: 'trace.tscn', text: source }, ...plugin], [beehave]).document.project,
    leaves,
  );
  expect(runBlockers(project, beehave, validate(project, beehave))).toEqual([]);
  expect(ticksOf(project, ticks.length, { dt })).toMatchObject(ticks);
}
