import { expect, test } from 'vitest';
import { Playhead } from '../../debugger/playhead.ts';
import { core } from '../../dialects/core/dialect.ts';
import { rootOf } from '../../dialects/core/testing/rig.ts';
import { ChangeRecorder } from '../../live/changes.ts';
import { liveSetup } from '../../live/live-recorder.ts';
import { RUN } from '../debugging/run-commands.ts';
import { publishRun } from '../session/run/run-store.ts';

test('a comparison that is begun from a run without ticks can step its own runs', async () => {
  const { recording } = new ChangeRecorder(liveSetup(rootOf('A'), core, 'a'), {
    blackboard: [],
    running: [],
  });
  publishRun({ source: { kind: 'recording', playhead: new Playhead(recording) } });
  const { isAllowedInChanges, isAllowedInRun } = await import('./allowed.ts');
  publishRun({ source: undefined });
  expect([isAllowedInRun(RUN.stepTick.title), isAllowedInChanges(RUN.stepTick.title)]).toEqual([true, false]);
});
