import { beforeAll, describe, expect, test } from 'vitest';
import { Replay } from '../../debugger/scenarios/replay.ts';
import { core } from '../../dialects/core/dialect.ts';
import { rootOf } from '../../dialects/core/testing/rig.ts';
import { Status } from '../../engine/status.ts';
import { setBehaviour } from '../../model/edits/simulation.ts';
import { setNodeFields } from '../../model/edits/update.ts';
import { idOf } from '../../model/testing/shape.ts';
import { currentScene } from './current-scene.ts';
import { currentProject, edit, editorStore, select, undo } from './editor.ts';
import { revealNode, setBranchesOpen } from './navigation.ts';
import { noticesStore } from './notices.ts';
import { OpenProject } from './open-project.ts';
import { openStore } from './project-store.ts';
import { startReactions } from './reactions.ts';
import { changeRun, seek, stepTick } from './run/controls.ts';
import { publishRun, runStore } from './run/run-store.ts';
import {
  keepBehaviours,
  projectAtCursor,
  resetRun,
  setStubResult,
  stubResults,
  switchedStubs,
} from './run/stubs.ts';

const PROJECT = rootOf('sequence A B');
const stub = (task, results) => ({ task, kind: 'pattern', results });
const source = () => runStore.getState().source;
const goTo = (tick) => seek(source().playhead.recording.endOf(tick), 'tick');
const resultsAtCursor = () => ['A', 'B'].map((task) => stubResults(projectAtCursor(), task));
const write = { kind: 'write', agent: 0, key: 'n', value: 1 };

function open(project, ticks = 0) {
  openStore.setState({ open: new OpenProject({ project, sources: [] }) });
  for (let tick = 0; tick < ticks; tick++) stepTick();
}

beforeAll(startReactions);

describe('a stub', () => {
  test('switched before a run is an edit', () => {
    open(PROJECT);
    setStubResult(['A'], 'F');
    expect(currentProject().behaviours).toEqual([stub('A', 'F')]);
  });

  test('switched during a run belongs to that run, and Reset offers to keep it', () => {
    open(PROJECT, 2);
    setStubResult(['A'], 'F');
    stepTick();
    expect([currentProject(), source().playhead.frame.statuses[0]]).toEqual([PROJECT, Status.Failed]);
    resetRun();
    noticesStore.getState().notices.at(-1).action.run();
    expect(currentProject().behaviours).toEqual([stub('A', 'F')]);
  });

  test('that is kept while rewound leaves the run whole, and undo takes it back', () => {
    open(PROJECT, 2);
    setStubResult(['A'], 'F');
    for (let tick = 0; tick < 3; tick++) stepTick();
    goTo(3);
    keepBehaviours(switchedStubs());
    expect([switchedStubs(), source().playhead.recording.lastTick]).toEqual([[], 5]);
    undo();
    expect([currentProject(), resultsAtCursor()]).toEqual([PROJECT, ['S', 'S']]);
  });

  test('in the project survives a change to the past, which drops the run’s later ones', () => {
    open(PROJECT, 4);
    setStubResult(['A', 'B'], 'F');
    keepBehaviours([stub('A', 'F')]);
    const kept = currentProject();
    goTo(2);
    changeRun(write);
    stepTick();
    expect([currentProject(), resultsAtCursor()]).toEqual([kept, ['F', 'S']]);
  });

  test('of a debugged scenario stays out of the project, and holds as the run goes on', () => {
    open(PROJECT);
    const replay = new Replay(PROJECT, core, {
      seed: 1,
      stubs: [stub('A', 'R')],
      inputs: [],
      expectations: [],
    });
    [1, 2, 3].forEach(() => replay.tick());
    publishRun({ source: { kind: 'simulation', run: replay.run, playhead: replay.playhead } });
    goTo(1);
    changeRun(write);
    stepTick();
    expect([currentProject(), resultsAtCursor()]).toEqual([PROJECT, ['R', 'S']]);
  });

  test('gives way to an edit of its task’s behaviour', () => {
    open(PROJECT, 1);
    setStubResult(['A'], 'F');
    edit((project) => setBehaviour(project, stub('A', 'RS')));
    expect(resultsAtCursor()).toEqual(['RS', 'S']);
  });
});

describe('looking', () => {
  const root = PROJECT.trees[0].root.id;
  const fold = () => setBranchesOpen([currentScene().nodes[1]], false);

  test('folds change the view alone, starting from the file’s', () => {
    const folded = { ...PROJECT, layout: { ...PROJECT.layout, nodes: [{ id: root, folded: true }] } };
    open(folded);
    expect(currentScene().nodes).toHaveLength(2);
    revealNode(idOf(PROJECT, 'A'));
    expect(currentScene().nodes).toHaveLength(4);
    expect([currentProject(), editorStore.getState().past]).toEqual([folded, []]);
  });

  test('folding moves a selection that it hides to the folded node', () => {
    open(PROJECT);
    select([idOf(PROJECT, 'A')]);
    fold();
    expect(editorStore.getState().selection).toEqual([root]);
  });

  test.each(['simulation', 'recording'])('a fold or a label at tick 0 keeps a %s', (kind) => {
    open(PROJECT, 3);
    publishRun({ source: { ...source(), kind } });
    goTo(0);
    fold();
    edit((project) => setNodeFields(project, root, { label: 'Top' }));
    expect(source().playhead.recording.lastTick).toBe(3);
  });
});

test('Reset takes away the notice that a recording cannot be changed', () => {
  open(PROJECT, 2);
  publishRun({ source: { kind: 'recording', playhead: source().playhead } });
  const said = () =>
    noticesStore
      .getState()
      .notices.map(({ text }) => text)
      .join();
  changeRun(write);
  expect(said()).toContain('A recording cannot be changed');
  resetRun();
  expect(said()).toBe('');
});
