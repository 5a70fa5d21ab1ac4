import fc from 'fast-check';
import { expect, test } from 'vitest';
import { core } from '../dialects/core/dialect.ts';
import { coreProjects } from '../dialects/core/testing/arbitraries.ts';
import { rootOf } from '../dialects/core/testing/rig.ts';
import { DIALECTS } from '../dialects/testing/all.ts';
import { shiftOrder } from '../model/edits/reshape.ts';
import { moveBranches, removeBranches } from '../model/edits/structure.ts';
import { setNodeFields } from '../model/edits/update.ts';
import { readProjectJson } from '../model/json/read.ts';
import { writeProjectJson } from '../model/json/write.ts';
import { allNodes, locate } from '../model/lookup.ts';
import { Refusal } from '../model/problem.ts';
import { edits } from '../model/testing/edits.ts';
import { idOf, rootShape } from '../model/testing/shape.ts';
import { mergeDocuments, sharing } from './three-way.ts';

const merged = (...projects) =>
  mergeDocuments(...projects.map((project) => ({ project, sources: [] })), core)?.project;
const reread = (project) => readProjectJson({ name: 'a', text: writeProjectJson(project) }, DIALECTS);

function applied(project, changes) {
  return changes.reduce((latest, change) => {
    try {
      return change(latest, core);
    } catch (error) {
      if (error instanceof Refusal) return latest;
      throw error;
    }
  }, project);
}

const someEdits = fc.array(edits(core), { minLength: 1, maxLength: 3 });

test('a merge is a sound project with the new nodes of both sides, and a side without changes changes nothing', () => {
  let merges = 0;
  fc.assert(
    fc.property(coreProjects, someEdits, someEdits, (base, ourEdits, theirEdits) => {
      const [ours, theirs] = [applied(base, ourEdits), reread(applied(base, theirEdits))];
      expect(merged(base, ours, reread(base))).toEqual(ours);
      expect(merged(base, base, theirs)).toEqual(theirs);
      const both = merged(base, ours, theirs);
      if (!both) return;
      merges++;
      expect(reread(both)).toEqual(both);
      const added = [...allNodes(ours), ...allNodes(theirs)].filter(({ node }) => !locate(base, node.id));
      expect(added.filter(({ node }) => !locate(both, node.id))).toEqual([]);
    }),
    { seed: 14, numRuns: 300 },
  );
  expect(merges).toBeGreaterThan(200);
});

const base = rootOf('sequence A B C');
const [a, b] = [idOf(base, 'A'), idOf(base, 'B')];
const labelled = (label) => setNodeFields(base, a, { label });

test('a node that one side moved keeps what the other changed in it', () => {
  const both = merged(base, shiftOrder(base, core, [a], 1), labelled('theirs'));
  expect(both.trees[0].root.children.map(({ name, label }) => label ?? name)).toEqual(['B', 'theirs', 'C']);
});

test('changes to the same thing do not merge', () => {
  expect(merged(base, labelled('ours'), labelled('theirs'))).toBeUndefined();
  expect(merged(base, removeBranches(base, core, [a]), labelled('theirs'))).toBeUndefined();
  const parked = moveBranches(base, core, [b], { kind: 'loose', tree: base.trees[0].id });
  expect(merged(base, removeBranches(base, core, [b]), parked)).toBeUndefined();
});

test('sharing keeps the old objects wherever nothing differs', () => {
  const shared = sharing(base, reread(labelled('new')));
  expect(shared).toEqual(labelled('new'));
  expect(shared.trees[0].root.children[1]).toBe(base.trees[0].root.children[1]);
  expect(sharing(base, reread(base))).toBe(base);
});

test('the stubs of different uses merge, but not writes with a change of kind', () => {
  const base = rootOf('sequence A A');
  const [one, other] = base.trees[0].root.children.map(({ id }) => ({
    task: 'A',
    node: id,
    kind: 'chance',
    chance: 1,
  }));
  const having = (...behaviours) => ({ ...base, behaviours });
  expect(merged(base, having(one), having(other)).behaviours).toEqual([one, other]);
  const stub = { task: 'A', kind: 'chance', chance: 1 };
  const writing = { ...stub, writes: [{ key: 'k', value: 1 }] };
  expect(
    merged(having(stub), having(writing), having({ task: 'A', kind: 'code', code: '' })),
  ).toBeUndefined();
});

test('a score that one side edits stays with a child that the other moves', () => {
  const base = rootOf('@utility("1", "1") A B');
  const moved = shiftOrder(base, core, [idOf(base, 'A')], 1);
  const scored = setNodeFields(base, base.trees[0].root.id, { args: ['hunger', '1'] });
  expect(rootShape(merged(base, moved, scored))).toBe('utility("1", "hunger")[B, A]');
});
