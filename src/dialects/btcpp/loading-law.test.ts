import fc from 'fast-check';
import { expect, test } from 'vitest';
import { enabledChildren, entryTree, treeNamed } from '../../model/lookup.ts';
import type { Project, TreeNode } from '../../model/project.ts';
import { referencesIn } from '../../model/references.ts';
import { btcpp } from './dialect.ts';
import { attempt, savedTexts } from './format/testing/round-trip.ts';
import { type Built, loadAs } from './testing/loader.ts';
import { loadingEdits, problemsOf, startsFor } from './testing/loading-edits.ts';

function shown(project: Project, node: TreeNode): Built {
  const isCall = node.type.startsWith('SubTree');
  const children = isCall ? [treeNamed(project, node.name)!.root!] : enabledChildren(node);
  const ports = (node.ports ?? []).filter(({ name }) => name !== 'ID');
  return {
    id: isCall ? node.type : (node.name ?? node.type),
    ports: Object.fromEntries(ports.map(({ name, value }) => [name, value])),
    children: children.map((child) => shown(project, child)),
  };
}

/** Other files may hold a missing tree, and the rest are faults of shape, which every dialect has. */
const OUTSIDE_THE_LAW = ['unknown-tree', 'cycle', 'empty-tree', 'child-count'];

/** The warnings for what loads on some robots: those that supply a script, or run a release before 3.8. */
const DEPENDS_ON_THE_ROBOT = /is read at load|Versions after 3/;

test.each(['humble', 'jazzy', 'kilted', 'lyrical'] as const)(
  'on %s, a file loads as it is shown if, and only if, its edits leave no errors',
  (release) => {
    const verdicts = { loaded: 0, refused: 0 };
    const sequences = fc.array(loadingEdits, { minLength: 6, maxLength: 8 });
    fc.assert(
      fc.property(fc.constantFrom(...startsFor(release)), sequences, (start, list) => {
        let sound = start;
        for (const edit of list) {
          const document = attempt(sound, edit);
          const { project } = document;
          const problems = problemsOf(document);
          if (
            problems.some(
              ({ code, message }) => OUTSIDE_THE_LAW.includes(code) || DEPENDS_ON_THE_ROBOT.test(message),
            )
          )
            continue;
          const called = project.trees
            .flatMap((tree) => referencesIn(project, tree, btcpp))
            .map(({ target }) => target);
          const tops = project.trees.filter(
            (tree) => tree === entryTree(project, btcpp) || !called.includes(tree),
          );
          const text = savedTexts(document)[0]!;
          const built = loadAs(
            release,
            text,
            tops.map(({ name }) => name),
          );
          const errors = problems.filter(({ severity }) => severity === 'error');
          if (errors.length === 0) {
            expect({ text, built }).toEqual({ text, built: tops.map(({ root }) => shown(project, root!)) });
            verdicts.loaded++;
            sound = document;
          } else if (release !== 'humble' || errors[0]!.code !== 'mixed-kinds') {
            // Version 3 loads a leaf with children, but never ticks them.
            expect({ text, errors, built }).toEqual({ text, errors, built: expect.any(String) });
            verdicts.refused++;
          }
        }
      }),
      { numRuns: 50, seed: 18 },
    );
    expect(Math.min(verdicts.loaded, verdicts.refused)).toBeGreaterThan(15);
  },
);
