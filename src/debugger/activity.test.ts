import { expect, it } from 'vitest';
import { rootOf } from '../dialects/core/testing/rig.ts';
import { instanceKey } from '../engine/outline.ts';
import type { Project } from '../model/project.ts';
import { idOf } from '../model/testing/shape.ts';
import { activitiesIn, variationsIn } from './activity.ts';
import { recorded } from './testing/debug-run.ts';

function activities(project: Project, ticks: number) {
  const { chunks } = recorded(project, ticks).recording;
  return chunks.flatMap((chunk) => activitiesIn(chunk, 'agent').map((found) => found?.instance.node.name));
}

it('an agent is doing its running leaf, or else the last leaf that ended', () => {
  const project = rootOf('while A B', { A: 'SSFS', B: 'RRS' });
  expect(activities(project, 4)).toEqual(['B', 'B', 'A', 'B']);
});

it('a running task says more than a wait beside it', () => {
  expect(activities(rootOf('parallel Wait(9) A B', { A: 'R', B: 'R' }), 2)).toEqual(['A', 'A']);
});

it('tells nodes that change from those that do one thing throughout, across chunks', () => {
  const project = rootOf('parallel\n\tA\n\tB\n\tsequence C D', { A: 'R', B: 'RS', C: 'R', D: 'S' });
  const addresses = ['A', 'B', 'D'].map((name) => ({
    agent: 'agent',
    key: instanceKey(undefined, idOf(project, name)),
  }));
  const { chunks } = recorded(project, 300).recording;
  expect(variationsIn(chunks, addresses)).toEqual(['steady', 'changing', 'idle']);
  expect(variationsIn(chunks, addresses)).toEqual(['steady', 'changing', 'idle']);
});
