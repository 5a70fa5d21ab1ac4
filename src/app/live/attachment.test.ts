import { beforeEach, expect, test, vi } from 'vitest';
import { core } from '../../dialects/core/dialect.ts';
import { project as json, task } from '../../library/testing/projects.ts';
import { USUAL_ABILITIES } from '../../live/link.ts';
import type { GameListing } from '../../live/protocol.ts';
import { readJsonFile } from '../../model/json/read.ts';
import { RUN } from '../debugging/run-commands.ts';
import { currentProject } from '../session/editor.ts';
import { OpenProject } from '../session/open-project.ts';
import { openProject, openStore } from '../session/project-store.ts';
import { breakpointsStore } from '../session/run/breakpoints.ts';
import { advanceTick, pause, play } from '../session/run/controls.ts';
import { runStore } from '../session/run/run-store.ts';
import { attach, detach } from './attachment.ts';
import { useLive } from './live-store.ts';
import { type ForAttachment, listenToHub, send } from './socket.ts';

vi.mock('./socket.ts');
vi.mock('../files/page-tab.ts', () => ({ tab: { switchTo: () => Promise.resolve(true) } }));

const keep = json(task('Patrol'), {}, { name: 'Boss', root: task('Roar') });
const PROGRAMS = [keep, { ...keep, entry: 'Boss' }].map((project, at) => ({
  type: 'program' as const,
  program: String(at + 1),
  project: JSON.stringify(project),
}));
const sent = () => vi.mocked(send).mock.calls.flat();
let listener: (message: ForAttachment) => void;
vi.mocked(listenToHub).mockImplementation((onEach) => void (listener = onEach));

async function hear(...messages: ForAttachment[]): Promise<void> {
  messages.forEach(listener);
  await vi.dynamicImportSettled();
}

/** Lists the game with one guard, of that id. */
function list(id: string, can: string[] = [...USUAL_ABILITIES, 'any']): GameListing[] {
  const games = [{ id: '1', name: 'Keep', agents: [{ id, name: 'Guard', program: '1' }], can }];
  useLive.setState({ games });
  return games;
}

async function attached(can?: string[]): Promise<void> {
  const games = list('1', can);
  attach(games[0]!, games[0]!.agents[0]!, openProject());
  await hear({ type: 'games', games }, ...PROGRAMS);
  await hear({ type: 'watching', agent: '1', blackboard: [], running: [] });
}

beforeEach(() => {
  detach();
  const { project } = readJsonFile({ name: 'keep.json', text: PROGRAMS[0]!.project }, [core], new Set());
  openStore.setState({ open: new OpenProject({ project, sources: [] }) });
  vi.mocked(send).mockClear();
});

test('an agent that came back during a hold is watched before the game goes on', async () => {
  await attached();
  pause();
  await hear({ type: 'games', games: list('2') });
  expect(sent().at(-1)).toEqual({ type: 'hold' });
  play();
  advanceTick();
  expect(sent().slice(-2)).toEqual([{ type: 'watch', agent: '2' }, { type: 'resume' }]);
});

test('stops in another tree do not lapse when the watched agent comes back', async () => {
  await attached();
  breakpointsStore.setState({ breakpoints: [{ node: currentProject().trees[1]!.root!.id, anyAgent: true }] });
  expect(sent().at(-1)).toMatchObject({ type: 'anyStops', stops: [{ program: '2' }] });
  vi.mocked(send).mockClear();
  await hear({ type: 'games', games: list('2') }, ...PROGRAMS);
  expect(sent().map(({ type }) => type)).toEqual(['attach', 'watch']);
});

test('a run without ticks has one kind of step, on the keys of both', async () => {
  await attached([]);
  const changes = [[1, 0, 'R']] as const;
  await hear({ type: 'changes', time: 2, changes } as ForAttachment);
  pause();
  expect([RUN.stepNode.isAvailable(), RUN.stepTick.isAvailable()]).toEqual([false, true]);
  expect(RUN.stepTick.keys).toEqual(expect.arrayContaining([...RUN.stepNode.keys]));
});

// No player runs here, as in a tab that is behind a browser game's.
test.each([true, false])('a hidden tab stops (%s) or goes on as soon as the game holds', async (stops) => {
  await attached();
  const node = currentProject().trees[0]!.root!.id;
  breakpointsStore.setState({ breakpoints: [{ node, on: 'failure', condition: String(stops) }] });
  for (const result of ['S', 'S', 'F'] as const)
    // prettier-ignore
    await hear({ type: 'events', dt: 1, events: [['start', 0], [result, 0]] });
  await hear({ type: 'held' });
  expect(runStore.getState().stop?.cursor.tick).toBe(stops ? 3 : undefined);
  expect(sent().at(-1)!.type === 'resume').toBe(!stops);
});
