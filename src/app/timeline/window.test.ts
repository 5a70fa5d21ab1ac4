import { expect, test } from 'vitest';
import { recorded } from '../../debugger/testing/debug-run.ts';
import { rootOf } from '../../dialects/core/testing/rig.ts';
import { publishRun } from '../session/run/run-store.ts';
import { startTimeline, tickWindowStore, zoomTimeline } from './window.ts';

test('the window widens with a run until the user zooms, and again with the next run', () => {
  startTimeline();
  const project = rootOf('Idle');
  const start = () => {
    const { run, recording, playhead } = recorded(project, 0);
    return (ticks: number) => {
      while (recording.lastTick < ticks) run.extend(project);
      playhead.seek(recording.endOf(ticks));
      publishRun({ source: { kind: 'simulation', run, playhead } });
      const { from, span } = tickWindowStore.getState();
      return { from, span };
    };
  };
  const first = start();
  expect([5, 21, 164].map(first)).toEqual([20, 40, 320].map((span) => ({ from: 0, span })));
  zoomTimeline(4);
  expect(first(400).span).toBe(80);
  const second = start();
  expect(second(3)).toEqual({ from: 0, span: 20 });
  expect(second(1000)).toEqual({ from: 550, span: 600 });
});
