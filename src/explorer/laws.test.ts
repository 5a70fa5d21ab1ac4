import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { brokenRules } from '../debugger/rules.ts';
import { coverageOf, runScenario } from '../debugger/scenarios/judge.ts';
import { Replay, finish } from '../debugger/scenarios/replay.ts';
import { coreProjects } from '../dialects/core/testing/arbitraries.ts';
import { dialectOf } from '../dialects/testing/all.ts';
import { allNodes } from '../model/lookup.ts';
import type { Project } from '../model/project.ts';
import { runBlockers, validate } from '../model/validate.ts';
import { coveringScenarios } from './cover.ts';
import type { Exploration } from './exploration.ts';
import { type Route, findWay, routeBreaking } from './route.ts';
import { bruteForce, randomRuns } from './testing/brute-force.ts';
import { exploredFor } from './testing/explored.ts';
import { LARGER_TREES } from './testing/larger-trees.ts';
import { SMALL_TREES } from './testing/small-trees.ts';

const numRuns = Number(process.env.TICKWOOD_FUZZ_RUNS ?? 15);
const settings = { seed: Number(process.env.TICKWOOD_FUZZ_SEED ?? 1), numRuns, endOnFailure: true };

function explored(project: Project, levels: number): Exploration {
  const dialect = dialectOf(project);
  fc.pre(runBlockers(project, dialect, validate(project, dialect)).length === 0);
  return exploredFor(project, levels);
}

function replayed(project: Project, { scenario, tick }: Route) {
  const replay = new Replay(project, dialectOf(project), scenario);
  const events = Array.from({ length: tick }, () => replay.tick()).at(-1)!;
  return { events, frame: replay.playhead.frame };
}

function expectRunsToReplay(project: Project): void {
  const dialect = dialectOf(project);
  const exploration = explored(project, 1);
  for (const rule of project.rules) {
    const route = routeBreaking(exploration, rule);
    const shown = route && replayed(project, route);
    if (shown) expect(brokenRules([rule], shown.frame, shown.events)).toHaveLength(1);
  }
  const { tree, search } = exploration.explorers[0]!;
  const clean = tree.outline
    .filter(({ index }) => search.sightings[index]?.run.isFlawed === false)
    .map(({ node }) => node.id);
  const verdicts = finish(coveringScenarios(exploration)).map((scenario) =>
    finish(runScenario(project, dialect, scenario)),
  );
  expect(verdicts.flatMap(({ failure }) => failure ?? [])).toEqual([]);
  const { missed } = coverageOf(
    project,
    verdicts.map(({ ran }) => ran),
  );
  expect(missed.filter(({ node }) => clean.includes(node.id))).toEqual([]);
  if (clean.length === 0) return;
  const way = finish(findWay(project, dialect, clean.at(-1)!, undefined, 60));
  if (way.verdict !== 'reached') throw new Error(`A node that was reached is ${way.verdict}.`);
  expect(tree.outline[way.route.node!]!.node.id).toBe(clean.at(-1));
  expect(replayed(project, way.route).events).toContainEqual(
    expect.objectContaining({ kind: 'enter', node: way.route.node }),
  );
}

describe.each(SMALL_TREES)('on small trees in %s', (_, trees) => {
  test('the explorer agrees with brute force', () => {
    const property = fc.property(trees, (project) => {
      const found = bruteForce(project, 12, 30_000);
      fc.pre(!!found);
      const { never, undecided, rules } = explored(project, 3).report();
      const ids = allNodes(project).map(({ node }) => node.id);
      expect(undecided).toEqual([]);
      expect(never.map(({ node }) => node)).toEqual(
        expect.not.arrayContaining([expect.toBeOneOf([...found])]),
      );
      for (const { name, verdict } of rules)
        expect(verdict).toBeOneOf(found.has(name) ? ['broken'] : ['holds', 'broken']);
      expect(ids.length - never.length).toBeGreaterThanOrEqual(ids.filter((id) => found.has(id)).length);
    });
    fc.assert(property, settings);
  });

  test('every run that it reports replays', () =>
    fc.assert(fc.property(trees, expectRunsToReplay), settings));
});

test.each(LARGER_TREES)('on larger trees in %s, no random run does what is proved impossible', (_, trees) => {
  const property = fc.property(trees, (project) => {
    const { never, rules } = explored(project, 1).report();
    const found = randomRuns(project, 20, 20);
    expect(never.filter(({ node }) => found.has(node))).toEqual([]);
    expect(rules.filter(({ name, verdict }) => verdict === 'holds' && found.has(name))).toEqual([]);
  });
  fc.assert(property, { ...settings, numRuns: Math.ceil(numRuns / 4) });
});

test('every run replays in core trees with any node, subtrees, chance and the player’s controls', () => {
  fc.assert(fc.property(coreProjects, expectRunsToReplay), settings);
});
