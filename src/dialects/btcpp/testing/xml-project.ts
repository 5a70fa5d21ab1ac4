import { expect } from 'vitest';
import { openFiles } from '../../../files/open.ts';
import { withPort } from '../../../model/ports.ts';
import type { Json, Project } from '../../../model/project.ts';
import { validate } from '../../../model/validate.ts';
import { traceRun } from '../../../simulation/trace.ts';
import type { TraceCase } from '../../core/testing/traces.ts';
import { btcpp } from '../dialect.ts';
import type { Release } from '../release.ts';

export interface Setup {
  /** Each leaf's results, as in `{ Spin: 'RRS' }`. */
  stubs?: Record<string, string>;
  keys?: Record<string, Json>;
  version?: 3 | 4;
  nav2?: Release;
  /** More elements for the root: other trees, or a model. */
  more?: string;
}

export function projectFromXml(text: string, { stubs = {}, keys = {}, nav2 }: Setup = {}): Project {
  const { project } = openFiles([{ name: 'test.xml', text }], [btcpp]).document;
  return {
    ...project,
    settings: withPort(project.settings, 'nav2', nav2),
    behaviours: Object.entries(stubs).map(([task, results]) => ({ task, kind: 'pattern', results })),
    blackboard: Object.entries(keys).map(([key, value]) => ({ key, value })),
  };
}

/** A project whose main tree holds the given element. */
export function mainOf(body: string, setup: Setup = {}): Project {
  const root = `<root BTCPP_format="${setup.version ?? 4}" main_tree_to_execute="Main">`;
  return projectFromXml(
    `${root}<BehaviorTree ID="Main">${body}</BehaviorTree>${setup.more ?? ''}</root>`,
    setup,
  );
}

/** Ticks of a quarter of a second, each as its calls, its halts, its faults and its result: `A B !C R`. */
export function ticksOf(project: Project, length: number): string[] {
  const run = traceRun(project, btcpp, { seed: 1, dt: 0.25 });
  return Array.from({ length }, () => {
    const { calls, halts, logs, root } = run.next().value;
    const faults = logs.filter(({ level }) => level === 'fault').map(({ text }) => `[${text}]`);
    return [...calls, ...halts.map((name) => `!${name}`), ...faults, root].join(' ');
  });
}

export function expectTrace({ source, dt, leaves, ticks }: TraceCase): void {
  const nav2 = source.includes('BTCPP_format="3"') ? 'humble' : 'lyrical';
  const project = projectFromXml(source, { stubs: leaves, nav2 });
  expect(validate(project, btcpp).filter(({ severity }) => severity === 'error')).toEqual([]);
  const run = traceRun(project, btcpp, { seed: 1, dt });
  expect(ticks.map(() => run.next().value)).toMatchObject(ticks.map((tick) => ({ ...tick, logs: [] })));
}
