import { beforeAll, expect, test } from 'vitest';
import { SENTRY } from '../../dialects/beehave/scene/testing/sentry.ts';
import { rootOf } from '../../dialects/core/testing/rig.ts';
import { loadDialects, loadedDialects } from '../../dialects/loader.ts';
import { openFiles } from '../../files/open.ts';
import type { Project } from '../../model/project.ts';
import { example } from '../../simulation/testing/play.ts';
import { currentProject, redo, undo } from '../session/editor.ts';
import { OpenProject } from '../session/open-project.ts';
import { openStore } from '../session/project-store.ts';
import { startReactions } from '../session/reactions.ts';
import { breakpointsStore } from '../session/run/breakpoints.ts';
import { changeRun, seek, stepTick } from '../session/run/controls.ts';
import { runStore } from '../session/run/run-store.ts';
import { renameEverywhere } from './renaming.ts';

const COUNTER = { ...rootOf('@set("n", "n + 1")'), blackboard: [{ key: 'n', value: 0 }] };
const playhead = () => runStore.getState().source!.playhead;
const board = () =>
  Object.fromEntries([...playhead().frame.boards[0]!].map(([key, { value }]) => [key, value]));
const open = (project: Project) => openStore.setState({ open: new OpenProject({ project, sources: [] }) });
const step = (ticks: number) => Array.from({ length: ticks }, stepTick);

beforeAll(startReactions);

test('breakpoints follow a rename, its undo and its redo', () => {
  const breakpointsOn = (key: string) => [{ key, condition: `${key} > 1`, message: `n is {${key}}` }];
  open(COUNTER);
  breakpointsStore.setState({ breakpoints: breakpointsOn('n') });
  renameEverywhere('key', 'n', 'count');
  expect(breakpointsStore.getState().breakpoints).toEqual(breakpointsOn('count'));
  undo();
  expect([currentProject(), breakpointsStore.getState().breakpoints]).toEqual([COUNTER, breakpointsOn('n')]);
  redo();
  expect(breakpointsStore.getState().breakpoints).toEqual(breakpointsOn('count'));
});

test('a run keeps a renamed key’s value, also when it goes on from before the rename or after undo', () => {
  open(COUNTER);
  step(3);
  renameEverywhere('key', 'n', 'count');
  step(2);
  expect(board()).toEqual({ count: 5 });
  seek(playhead().recording.endOf(2), 'tick');
  changeRun();
  step(1);
  expect(board()).toEqual({ count: 3 });
  undo();
  step(1);
  expect(board()).toEqual({ n: 4 });
});

test('a key that a scene gives a starting value keeps its name, since the game would lose that value', async () => {
  await loadDialects();
  openStore.setState({ open: new OpenProject(openFiles([SENTRY], loadedDialects()).document) });
  expect(() => renameEverywhere('key', 'noise', 'din')).toThrow(/gives "noise" a starting value/);
});

test('a renamed character stays where it is, and keeps its breakpoints', () => {
  open(example('guard'));
  step(60);
  const { x } = playhead().frame.world!.bodies[0]!;
  breakpointsStore.setState({ breakpoints: [{ key: 'unused', agent: 'Guard' }] });
  renameEverywhere('thing', 'Guard', 'Sentry');
  step(1);
  expect(playhead().frame.world!.bodies[0]).toMatchObject({
    name: 'Sentry',
    x: expect.closeTo(x + 100 / 60),
  });
  expect(playhead().frame.stage.cast[0]!.id).toBe('Sentry');
  expect(breakpointsStore.getState().breakpoints).toMatchObject([{ agent: 'Sentry' }]);
});
