import { readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { dialectOf } from '../../dialects/testing/all.ts';
import { updateNode } from '../../model/edits/update.ts';
import { allNodes } from '../../model/lookup.ts';
import type { Project, TreeNode } from '../../model/project.ts';
import { EXAMPLES_FOLDER, example } from '../../simulation/testing/play.ts';
import { coverageOf, runScenario } from './judge.ts';
import { finish, scenarioSandboxPending } from './replay.ts';

await scenarioSandboxPending(example('shooter'));

/** Every way to drop one child of a node that has several, or to swap two that are neighbours. */
function mutationsOf(project: Project): [string, Project][] {
  return allNodes(project).flatMap(({ node: { id, children } }) => {
    const having = (changed: TreeNode[]) =>
      updateNode(project, id, (node) => ({ ...node, children: changed }));
    if (children.length < 2) return [];
    return children.flatMap((child, at): [string, Project][] => {
      const dropped: [string, Project] = [`drop ${child.id}`, having(children.toSpliced(at, 1))];
      return at === 0
        ? [dropped]
        : [dropped, [`raise ${child.id}`, having(children.toSpliced(at - 1, 2, child, children[at - 1]!))]];
    });
  });
}

describe.each(readdirSync(EXAMPLES_FOLDER).map((name) => name.split('.')[0]!))('%s', (id) => {
  const project = example(id);
  const dialect = dialectOf(project);

  test('passes its scenarios, which run every node', () => {
    const verdicts = project.scenarios.map((scenario) => finish(runScenario(project, dialect, scenario)));
    expect(verdicts.flatMap(({ failure }) => failure ?? [])).toEqual([]);
    expect(
      coverageOf(
        project,
        verdicts.map(({ ran }) => ran),
      ).missed.map(({ node }) => node.id),
    ).toEqual([]);
  });

  test('fails one when any branch is dropped, or swapped with its neighbour', { timeout: 60_000 }, () => {
    const passes = (broken: Project) =>
      broken.scenarios.every((scenario) => !finish(runScenario(broken, dialect, scenario)).failure);
    expect(mutationsOf(project).flatMap(([name, broken]) => (passes(broken) ? [name] : []))).toEqual([]);
  });
});
