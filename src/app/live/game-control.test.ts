import { beforeEach, expect, test, vi } from 'vitest';
import { Playhead } from '../../debugger/playhead.ts';
import { core } from '../../dialects/core/dialect.ts';
import { project as json, task } from '../../library/testing/projects.ts';
import { USUAL_ABILITIES } from '../../live/link.ts';
import { LiveRecorder, liveSetup } from '../../live/live-recorder.ts';
import { readJsonFile } from '../../model/json/read.ts';
import { edit } from '../session/editor.ts';
import { OpenProject } from '../session/open-project.ts';
import { openStore } from '../session/project-store.ts';
import { breakpointsStore, setRuleForAny } from '../session/run/breakpoints.ts';
import { advanceTick } from '../session/run/controls.ts';
import { publishRun } from '../session/run/run-store.ts';
import { expectHit } from './any-agent.ts';
import { GAME, holdGame, sendStops } from './game-control.ts';
import { updateAttachment, useLive } from './live-store.ts';
import { send } from './socket.ts';

vi.mock('./socket.ts');

const text = JSON.stringify(json(task('Patrol')));
const { project } = readJsonFile({ name: 'game.json', text }, [core], new Set());
const sent = () => vi.mocked(send).mock.calls.flat();
let recorder: LiveRecorder;

beforeEach(() => {
  vi.clearAllMocks();
  openStore.setState({ open: new OpenProject({ project, sources: [] }) });
  const start = { type: 'watching' as const, agent: '1', blackboard: [], running: [] };
  recorder = new LiveRecorder(liveSetup(project, core, 'Guard'), start);
  publishRun({ source: { kind: 'live', playhead: new Playhead(recorder.recording), game: GAME } });
  const [agent, can] = [{ id: '1', name: 'Guard', program: '1' }, [...USUAL_ABILITIES, 'any']];
  useLive.setState({
    attachment: { gameName: 'Keep', agentName: 'Guard', game: '1', agent, can, isHeld: true },
  });
});

test('playing does not release a game whose hit is yet to be shown', () => {
  expectHit({ type: 'hit', agent: '1', id: 1 });
  GAME.request('flow', () => {});
  expect(sent()).toEqual([]);
  expectHit(undefined);
  GAME.request('flow', () => {});
  expect(sent()).toEqual([{ type: 'resume' }]);
});

test('a pause holds the game although the watched agent has gone', () => {
  updateAttachment({ agent: undefined, isHeld: false });
  holdGame();
  expect(sent()).toEqual([{ type: 'hold' }]);
});

test('hits over all agents are counted by the game alone, if it can', () => {
  const breakpoint = { node: project.trees[0]!.root!.id, anyAgent: true as const, fromHit: 5 };
  breakpointsStore.setState({ breakpoints: [breakpoint] });
  sendStops();
  expect(GAME.waitsAt(breakpoint)).toBe(true);
  updateAttachment({ can: undefined });
  sendStops();
  expect(sent()).toMatchObject([{ stops: [] }, { stops: [{ node: 0, skip: 4 }] }]);
});

test('a value that is set before the first tick is asked for again', () => {
  GAME.set('hp', 3);
  expect(sent()).toMatchObject([{ type: 'set' }, { type: 'watch', agent: '1' }]);
});

test.each([true, false])('a rule for any agent (%s) is left to the game in the first tick', (isForAny) => {
  edit((own) => ({ ...own, rules: [{ name: 'Idle', never: "running('Patrol')" }] }));
  setRuleForAny('Idle', isForAny);
  // prettier-ignore
  recorder.add({ type: 'events', dt: 1, events: [['resume', 0], ['R', 0]] });
  expect(advanceTick()).toBe(isForAny);
});
