import { beforeAll, describe, expect, test } from 'vitest';
import { readRecording } from '../../debugger/file/read.ts';
import { writeRecording } from '../../debugger/file/write.ts';
import { eventsOfTick } from '../../debugger/scan.ts';
import { captureScenario } from '../../debugger/scenarios/capture.ts';
import { Replay } from '../../debugger/scenarios/replay.ts';
import { picture } from '../../debugger/testing/debug-run.ts';
import { core } from '../../dialects/core/dialect.ts';
import { mapNodes, rootOf } from '../../dialects/core/testing/rig.ts';
import { Status } from '../../engine/status.ts';
import { declareKey, setBehaviour } from '../../model/edits/simulation.ts';
import { removeTask, renameTask } from '../../model/edits/tasks.ts';
import { setNodeFields } from '../../model/edits/update.ts';
import { idOf } from '../../model/testing/shape.ts';
import { sandboxPending } from '../../simulation/sandbox/sandbox.ts';
import { currentScene } from './current-scene.ts';
import { currentProject, edit, editorStore, select, undo } from './editor.ts';
import { revealNode, setBranchesOpen } from './navigation.ts';
import { noticesStore } from './notices.ts';
import { OpenProject } from './open-project.ts';
import { openStore } from './project-store.ts';
import { startReactions } from './reactions.ts';
import { advanceTick, changeRun, pause, play, seek, stepTick } from './run/controls.ts';
import { publishRun, runStore } from './run/run-store.ts';
import {
  changeBehaviour,
  dropOwnStub,
  keepBehaviours,
  projectAtCursor,
  resetRun,
  setStubResult,
  stubResults,
  switchedStubs,
  typeCode,
} from './run/stubs.ts';
import { forceResult } from './run/travel.ts';

const PROJECT = rootOf('sequence A B');
const stub = (task, results) => ({ task, kind: 'pattern', results });
const source = () => runStore.getState().source;
const goTo = (tick) => seek(source().playhead.recording.endOf(tick), 'tick');
const resultsAtCursor = () => ['A', 'B'].map((task) => stubResults(projectAtCursor(), { task }));
const write = { kind: 'write', agent: 0, key: 'n', value: 1 };

function open(project, ticks = 0) {
  noticesStore.setState({ notices: [] });
  openStore.setState({ open: new OpenProject({ project, sources: [] }) });
  for (let tick = 0; tick < ticks; tick++) stepTick();
}

beforeAll(startReactions);

describe('a stub of one use', () => {
  const plain = rootOf('sequence A A');
  const uses = plain.trees[0].root.children.map(({ id }) => ({ task: 'A', node: id }));
  const writes = [{ key: 'n', value: 1 }];
  const project = {
    ...plain,
    behaviours: [
      { ...stub('A', 'S'), writes },
      { ...stub('A', 'R'), ...uses[1] },
    ],
  };
  const shown = () => uses.map((use) => stubResults(projectAtCursor(), use));

  test.each([0, 2])('is switched apart from the others, which keep their writes, after %i ticks', (ticks) => {
    open(project, ticks);
    setStubResult([uses[0]], 'F');
    expect(shown()).toEqual(['F', 'R']);
    setStubResult([uses[1]], 'S');
    expect(shown()).toEqual(['F', 'S']);
    keepBehaviours(switchedStubs());
    expect(currentProject().behaviours).toEqual([
      { ...stub('A', 'F'), writes },
      { ...stub('A', 'S'), ...uses[1] },
    ]);
  });

  test('is edited, dropped and brought back while the others stay switched', () => {
    open(project, 2);
    setStubResult([uses[0]], 'F');
    changeBehaviour({ ...stub('A', 'RS'), ...uses[1] });
    expect(shown()).toEqual(['F', 'RS']);
    dropOwnStub('A', uses[1].node);
    expect(shown()).toEqual(['F', 'F']);
    undo();
    expect(shown()).toEqual(['F', 'RS']);
  });

  test('is saved in a test and in a recording, with each switch', async () => {
    open(project, 2);
    setStubResult([uses[1]], 'F');
    stepTick();
    dropOwnStub('A', uses[1].node);
    stepTick();
    const { run } = source();
    const work = captureScenario(run, 4, currentProject(), core, 'Test');
    let step = work.next();
    while (!step.done) step = work.next();
    expect([step.value.isFaithful, step.value.scenario.stubs]).toEqual([true, project.behaviours]);
    const file = await writeRecording(run.recording, currentProject(), run.behaviourHistory());
    const recording = await readRecording(new File([file], 'a.tickwood-recording'), [core]);
    const resultsIn = (tick) =>
      stubResults({ ...plain, behaviours: recording.behavioursAt({ tick, count: 1 }) }, uses[1]);
    expect([2, 3, 4].map(resultsIn)).toEqual(['R', 'F', 'S']);
  });
});

describe('a stub', () => {
  test('switched before a run is an edit', () => {
    open(PROJECT);
    setStubResult([{ task: 'A' }], 'F');
    expect(currentProject().behaviours).toEqual([stub('A', 'F')]);
  });

  test('switched during a run belongs to that run, and Reset offers to keep it', () => {
    open(PROJECT, 2);
    setStubResult([{ task: 'A' }], 'F');
    stepTick();
    expect([currentProject(), source().playhead.frame.statuses[0]]).toEqual([PROJECT, Status.Failed]);
    resetRun();
    noticesStore.getState().notices.at(-1).action.run();
    expect(currentProject().behaviours).toEqual([stub('A', 'F')]);
  });

  test('is offered by Reset even if the cursor is before the switch', () => {
    open(PROJECT, 2);
    setStubResult([{ task: 'A' }], 'F');
    stepTick();
    goTo(1);
    resetRun();
    noticesStore.getState().notices.at(-1).action.run();
    expect(currentProject().behaviours).toEqual([stub('A', 'F')]);
  });

  test('that is kept while rewound leaves the run whole, and undo takes it back', () => {
    open(PROJECT, 2);
    setStubResult([{ task: 'A' }], 'F');
    for (let tick = 0; tick < 3; tick++) stepTick();
    goTo(3);
    keepBehaviours(switchedStubs());
    expect([switchedStubs(), source().playhead.recording.lastTick]).toEqual([[], 5]);
    undo();
    expect([currentProject(), resultsAtCursor()]).toEqual([PROJECT, ['S', 'S']]);
  });

  test('in the project survives a change to the past, which drops the run’s later ones', () => {
    open(PROJECT, 4);
    setStubResult([{ task: 'A' }, { task: 'B' }], 'F');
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
    setStubResult([{ task: 'A' }], 'F');
    edit((project) => setBehaviour(project, stub('A', 'RS')));
    expect(resultsAtCursor()).toEqual(['RS', 'S']);
  });
});

describe('at a pause inside a tick', () => {
  const board = () => source().playhead.frame.boards[0];
  const pictureAtEnd = () =>
    picture(source().run.recording.frameAt(source().run.recording.endOf(source().playhead.cursor.tick)));
  /** Just as A is entered. */
  function pauseIn(project) {
    open(project, 2);
    seek({ tick: 2, count: 2 }, 'node');
  }
  const rename = (from, to) => edit((project) => renameTask(project, core, from, to));

  test('a renamed task goes on as it was, in its pattern', () => {
    pauseIn(setBehaviour(PROJECT, stub('A', 'RRRF')));
    rename('A', 'X');
    setStubResult([{ task: 'B' }], 'F');
    expect(pictureAtEnd()).toBe('sequence:R A:R');
    [2, 3].forEach(() => stepTick());
    expect(eventsOfTick(source().run.recording, source().playhead.cursor)[1]).toMatchObject({
      starting: false,
    });
    stepTick();
    expect(pictureAtEnd()).toBe('sequence:F X:F');
  });

  test('the run’s own stub follows its task through renames', () => {
    pauseIn(PROJECT);
    rename('A', 'X');
    setStubResult([{ task: 'X' }], 'F');
    rename('X', 'Y');
    expect([pictureAtEnd(), switchedStubs(), stubResults(projectAtCursor(), { task: 'Y' })]).toEqual([
      'sequence:F A:F',
      [stub('Y', 'F')],
      'F',
    ]);
    [2, 3].forEach(() => stepTick());
    expect(pictureAtEnd()).toBe('sequence:F Y:F');
  });

  test('a task that is removed finishes the tick as it was', () => {
    pauseIn(setBehaviour(PROJECT, stub('A', 'F')));
    edit((project) =>
      removeTask(
        mapNodes(project, (node) => (node.name === 'A' ? { ...node, name: 'B' } : node)),
        core,
        'A',
      ),
    );
    expect(pictureAtEnd()).toBe('sequence:F A:F');
  });

  test('a key that is added has its value at once', () => {
    pauseIn(PROJECT);
    edit((project) => declareKey(project, 'ammo', 5));
    expect(board().get('ammo').value).toBe(5);
  });

  test.each([2, 3, 4, 6])('forcing A keeps the value and the stub changed after %d events', (count) => {
    open(PROJECT, 2);
    seek({ tick: 2, count }, 'node');
    changeRun(write);
    setStubResult([{ task: 'B' }], 'R');
    select([idOf(PROJECT, 'A')]);
    forceResult(Status.Failed);
    expect([board().get('n').value, resultsAtCursor(), pictureAtEnd()]).toEqual([
      1,
      ['S', 'R'],
      'sequence:F A:F',
    ]);
  });
});

test('a run that is playing takes typed code when it pauses', async () => {
  const code = { task: 'A', kind: 'code', code: 'const tick = () => true;' };
  await sandboxPending(setBehaviour(PROJECT, code));
  open(setBehaviour(PROJECT, code));
  play();
  typeCode(code, 'const tick = () => fal;', 'typing');
  expect([advanceTick(), advanceTick()]).toEqual([true, true]);
  typeCode(currentProject().behaviours[0], 'const tick = () => false;', 'typing');
  pause();
  stepTick();
  expect(picture(source().playhead.frame)).toBe('sequence:F A:F');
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
