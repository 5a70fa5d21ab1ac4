import { beforeAll, expect, test } from 'vitest';
import { picture } from '../../debugger/testing/debug-run.ts';
import { SENTRY } from '../../dialects/beehave/format/testing/sentry.ts';
import { mainOf } from '../../dialects/btcpp/testing/xml-project.ts';
import { core } from '../../dialects/core/dialect.ts';
import { rootOf } from '../../dialects/core/testing/rig.ts';
import { loadDialects, loadedDialects } from '../../dialects/loader.ts';
import { openFiles } from '../../files/open.ts';
import { declareKey } from '../../model/edits/simulation.ts';
import type { Project } from '../../model/project.ts';
import type { TaskBehaviour } from '../../model/task-behaviour.ts';
import { applyRename } from '../../simulation/renaming/rename.ts';
import { sandboxPending } from '../../simulation/sandbox/sandbox.ts';
import { example } from '../../simulation/testing/play.ts';
import { currentProject, editorStore, redo, undo } from '../session/editor.ts';
import { afterOutsideChange } from '../session/history.ts';
import { OpenProject } from '../session/open-project.ts';
import { openStore } from '../session/project-store.ts';
import { startReactions } from '../session/reactions.ts';
import { breakpointsStore } from '../session/run/breakpoints.ts';
import { changeRun, seek, stepTick } from '../session/run/controls.ts';
import { latestBoard } from '../session/run/renames.ts';
import { runStore } from '../session/run/run-store.ts';
import { setStubResult, switchedStubs } from '../session/run/stubs.ts';
import { continueBack } from '../session/run/travel.ts';
import { renameEverywhere } from './renaming.ts';

const COUNTER = { ...rootOf('@set("n", "n + 1")'), blackboard: [{ key: 'n', value: 0 }] };
const playhead = () => runStore.getState().source!.playhead;
const board = () =>
  Object.fromEntries([...latestBoard(playhead().frame.boards[0]!)].map(([key, { value }]) => [key, value]));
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
  expect(playhead().frame.setup.agents[0]!.id).toBe('Sentry');
  expect(breakpointsStore.getState().breakpoints).toMatchObject([{ agent: 'Sentry' }]);
});

const READERS: TaskBehaviour[] = [
  { task: 'A', kind: 'expression', expression: 'n == 1' },
  { task: 'A', kind: 'code', code: 'const tick = ({ blackboard }) => blackboard.get("n") === 1;' },
];
const withReader = (reader: TaskBehaviour): Project => ({
  ...rootOf('sequence A B'),
  blackboard: [{ key: 'n', value: 1 }],
  behaviours: [reader],
});

test.each(READERS)(
  'a tick that is paused in finishes with its own names, for a task of kind $kind',
  async (reader) => {
    await sandboxPending(withReader(reader));
    open(withReader(reader));
    step(2);
    seek({ tick: 2, count: 1 }, 'node');
    renameEverywhere('key', 'n', 'count');
    setStubResult([{ task: 'B' }], 'F');
    step(1);
    expect(picture(playhead().frame)).toBe('sequence:F A:S B:F');
    step(1);
    expect(picture(playhead().frame)).toBe('sequence:F A:S B:F');
  },
);

test('a stub that was switched during the run outlasts a rename and its undo', () => {
  open(withReader(READERS[0]!));
  step(1);
  setStubResult([{ task: 'A' }], 'R');
  renameEverywhere('key', 'n', 'count');
  step(1);
  undo();
  expect(switchedStubs()).toMatchObject([{ task: 'A', results: 'R' }]);
});

test('in a pause, a renamed key is shown and written under its new name', () => {
  open(COUNTER);
  step(3);
  renameEverywhere('key', 'n', 'count');
  expect(board()).toEqual({ count: 3 });
  changeRun({ kind: 'write', agent: 0, key: 'count', value: 10 });
  expect([...playhead().frame.boards[0]!.keys()]).toEqual(['n']);
  step(1);
  expect(board()).toEqual({ count: 11 });
});

test('a breakpoint has its hits before a rename too', () => {
  open(COUNTER);
  step(3);
  breakpointsStore.setState({ breakpoints: [{ key: 'n', condition: 'n == 2' }] });
  renameEverywhere('key', 'n', 'count');
  step(2);
  continueBack();
  expect(playhead().cursor.tick).toBe(2);
});

test('renames in another tab reach this tab’s run and breakpoints', () => {
  const guard = declareKey(example('guard'), 'n', 0);
  open(guard);
  step(60);
  changeRun({ kind: 'write', agent: 0, key: 'n', value: 7 });
  const { x } = playhead().frame.world!.bodies[0]!;
  breakpointsStore.setState({ breakpoints: [{ key: 'n', agent: 'Guard' }] });
  const withKey = applyRename(guard, core, { kind: 'key', from: 'n', to: 'count' });
  const project = applyRename(withKey, core, { kind: 'thing', from: 'Guard', to: 'Sentry' });
  editorStore.setState((state) => afterOutsideChange(state, { project, sources: [] }));
  step(1);
  expect(breakpointsStore.getState().breakpoints).toEqual([{ key: 'count', agent: 'Sentry' }]);
  expect([board().count, playhead().frame.world!.bodies[0]!.x]).toEqual([7, expect.closeTo(x + 100 / 60)]);
});

test('a renamed BehaviorTree.CPP key stays a real number', async () => {
  await loadDialects();
  const script = (code: string) => `<Script code="${code}"/>`;
  open(mainOf(`<Sequence>${script('n := 3.0')}<Sleep msec="20"/>${script("text := 'is ' .. n")}</Sequence>`));
  step(1);
  renameEverywhere('key', 'n', 'count');
  step(2);
  expect(board()).toEqual({ count: 3, text: 'is 3.000000' });
});
