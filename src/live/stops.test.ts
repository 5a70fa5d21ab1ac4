import { expect, test } from 'vitest';
import type { Breakpoint } from '../debugger/breakpoints.ts';
import { core } from '../dialects/core/dialect.ts';
import { project as json, task } from '../library/testing/projects.ts';
import { readJsonFile } from '../model/json/read.ts';
import { liveSetup } from './live-recorder.ts';
import { wireAnyStops } from './stops.ts';

test('a breakpoint for any agent is sent also when no agent has run its tree yet', () => {
  const text = JSON.stringify(json(task('Patrol'), {}, { name: 'Boss', root: task('Roar') }));
  const { project } = readJsonFile({ name: 'game.json', text }, [core], new Set());
  const programs = [{ id: '1', outline: liveSetup(project, core, '').agents[0]!.outline }];
  const [patrol, roar] = project.trees.map(({ root }) => root!.id);
  const stopsFor = (breakpoint: Breakpoint) =>
    wireAnyStops(programs, project, [breakpoint], [], () => 7).stops;
  expect(stopsFor({ node: patrol, anyAgent: true })).toMatchObject([{ id: 7, program: '1', node: 0 }]);
  expect(stopsFor({ node: roar, anyAgent: true })).toMatchObject([{ program: '' }]);
  expect(stopsFor({ node: roar })).toEqual([]);
});
