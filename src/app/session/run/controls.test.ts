import { beforeAll, describe, expect, test } from 'vitest';
import type { Breakpoint } from '../../../debugger/breakpoints.ts';
import { describeStop } from '../../../debugger/stops.ts';
import { plainText } from '../../../debugger/testing/histories.ts';
import { rootOf } from '../../../dialects/core/testing/rig.ts';
import { Status } from '../../../engine/status.ts';
import type { Project } from '../../../model/project.ts';
import { idOf } from '../../../model/testing/shape.ts';
import { example } from '../../../simulation/testing/play.ts';
import { select } from '../editor.ts';
import { OpenProject } from '../open-project.ts';
import { openStore } from '../project-store.ts';
import { startReactions } from '../reactions.ts';
import { breakpointsStore } from './breakpoints.ts';
import { advanceTick, changeRun, stepBack, stepNode, stepTick } from './controls.ts';
import { activePath, currentNodeId, watchStore, watchedAgent } from './marks.ts';
import { runStore } from './run-store.ts';
import { forceResult, stepPast } from './travel.ts';

const PROJECT = rootOf('sequence\n\tfallback A B\n\tC', { A: 'F' });

function open(project: Project, ...breakpoints: Breakpoint[]) {
  openStore.setState({ open: new OpenProject({ project, sources: [] }) });
  breakpointsStore.setState({ breakpoints });
}

/** What the page says of the pause after each move. */
const pausesAfter = (...moves: (() => void)[]) =>
  moves.map((move) => {
    move();
    const { source, stop } = runStore.getState();
    return stop ? plainText(describeStop(source!.playhead.frame.setup, stop)) : '';
  });

beforeAll(startReactions);

describe('a pause', () => {
  test('on the root’s result rings the root', () => {
    const node = idOf(PROJECT, 'sequence');
    open(PROJECT, { node, on: 'success', condition: 'true' });
    expect(pausesAfter(stepTick)).toEqual(['Breakpoint on the success of sequence if true']);
    expect([currentNodeId(), watchStore.getState().watch?.current]).toEqual([node, 0]);
  });

  test('on one character’s key shows that character, though another changed the key', () => {
    const guard = example('guard');
    const characters = guard.world!.characters.map((one, place) => ({
      ...one,
      at: { x: 100 + 30 * place, y: 100 },
    }));
    open({ ...guard, world: { ...guard.world!, characters } }, { key: 'health', agent: 'Player' });
    const playOn = () => {
      for (let tick = 0; tick < 3000 && advanceTick(); tick++);
    };
    expect(pausesAfter(playOn)).toEqual(['Breakpoint on a change of health, for Player']);
    expect(watchedAgent()?.member.id).toBe('Player');
    expect(activePath().filter(({ tree }) => tree.name !== 'Player')).toEqual([]);
  });

  test('is over once a result is forced', () => {
    open(PROJECT, { node: idOf(PROJECT, 'B') });
    select([idOf(PROJECT, 'B')]);
    expect(pausesAfter(stepTick, () => forceResult(Status.Failed))).toEqual(['Breakpoint on B', '']);
  });

  test('names the node that asked for it', () => {
    open(rootOf('DebugBreak'));
    expect(pausesAfter(stepTick)).toEqual(['Paused by debugBreak']);
  });
});

describe('a step', () => {
  test.each(['over', 'out'] as const)('%s stops at a breakpoint inside the branch, both ways', (how) => {
    open(PROJECT, { node: idOf(PROJECT, 'B') });
    stepNode();
    expect(pausesAfter(() => stepPast(how, 1))).toEqual(['Breakpoint on B']);
    stepNode();
    expect(pausesAfter(() => stepPast('out', -1))).toEqual(['Breakpoint on B']);
  });

  test('out of the root rings the root at its result', () => {
    open(PROJECT);
    stepNode();
    stepPast('out', 1);
    expect(currentNodeId()).toBe(idOf(PROJECT, 'sequence'));
    stepTick();
    expect(currentNodeId()).toBeUndefined();
  });

  test('to the next node stops at an error, and Step back retraces it', () => {
    open(rootOf('fallback @check("n < 1") B'));
    expect(pausesAfter(stepNode, stepNode, stepNode, stepNode, stepBack, stepBack)).toEqual([
      '',
      '',
      'Error in check',
      '',
      'Error in check',
      '',
    ]);
  });

  test('back leaves a breakpoint at which a value was written', () => {
    open(PROJECT, { node: idOf(PROJECT, 'B') });
    stepTick();
    changeRun({ kind: 'write', agent: 0, key: 'n', value: 1 });
    stepBack();
    expect(currentNodeId()).toBe(idOf(PROJECT, 'A'));
  });
});
