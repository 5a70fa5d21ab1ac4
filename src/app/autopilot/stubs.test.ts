import { expect, test } from 'vitest';
import { projectFromScript } from '../../dialects/core/testing/script.ts';
import { dialectOf } from '../../dialects/testing/all.ts';
import { setBehaviour } from '../../model/edits/simulation.ts';
import type { Project } from '../../model/project.ts';
import { loadAutopilot } from '../../simulation/autopilot/load.ts';
import { traceRun } from '../../simulation/trace.ts';
import { stubsWriting } from './stubs.ts';

const { assumptionsOf } = await loadAutopilot();

test('a changed write is made without the autopilot, and so are the task’s other writes', () => {
  const project: Project = {
    ...projectFromScript(`tree("Root")\n  sequence\n    Think\n    @check("a > 5 && b == 2")\n    Shout\n`),
    tasks: [{ name: 'Think', kind: 'action', parameters: [], writes: ['a', 'b'] }],
  };
  const { writers } = assumptionsOf(project).filter((one) => one.kind === 'write')[0]!;
  const kept = stubsWriting(writers, { key: 'a', value: 9 }).reduce(setBehaviour, project);
  expect(assumptionsOf(kept).filter(({ kind }) => kind === 'write')).toEqual([]);
  const run = traceRun(kept, dialectOf(kept), { seed: 1, dt: 0.5 });
  expect(Array.from({ length: 5 }, () => run.next().value.calls).flat()).toContain('Shout');
});
