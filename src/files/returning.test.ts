import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { core } from '../dialects/core/dialect.ts';
import { setNodeLayout } from '../model/edits/layout.ts';
import { setNote } from '../model/edits/notes.ts';
import { insertBranches } from '../model/edits/structure.ts';
import { writeProjectJson } from '../model/json/write.ts';
import { allNodes, treeNamed } from '../model/lookup.ts';
import type { Id, Project } from '../model/project.ts';
import { idOf } from '../model/testing/shape.ts';
import type { TextFile } from '../model/text-file.ts';
import type { Document } from './document.ts';
import { edited, open, reload, retyped, save, stored, textOf, warningsOf } from './testing/documents.ts';

const ROOT = 'tree("Root")\n\tsequence\n\t\tAim\n\t\tWait(1.0)\n';
const FLEE = 'tree("Flee")\n\tfallback\n\t\tsequence\n\t\t\tHide\n\t\t\tWait(1.0)\n\t\tRun\n';
const commentOut = (text: string) => text.replaceAll(/^(?=.)/gm, '// ');

function attach(project: Project): Project {
  const tree = treeNamed(project, 'Flee')!.id;
  const spare = { id: 'spare' as Id, type: 'task', name: 'Spare', args: [], children: [] };
  const parked = insertBranches(project, core, [spare], { kind: 'loose', tree, at: { x: 1, y: 2 } });
  const moved = setNodeLayout(parked, [idOf(project, 'Hide')], { at: { x: 3, y: 4 } });
  const expectations = [{ tick: 1, kind: 'never', node: idOf(project, 'Run') } as const];
  return {
    ...setNote(moved, { id: 'note' as Id, tree, at: { x: 5, y: 6 }, text: 'Why' }),
    scenarios: [{ name: 'Stays', seed: 1, stubs: [], inputs: [], expectations }],
  };
}

function expectAttached({ project }: Document) {
  const flee = treeNamed(project, 'Flee')!;
  expect(flee.loose).toMatchObject([{ name: 'Spare' }]);
  expect(project.layout.notes).toMatchObject([{ tree: flee.id, text: 'Why' }]);
  expect(new Set(project.layout.nodes)).toEqual(
    new Set([
      { id: flee.loose[0]!.id, at: { x: 1, y: 2 } },
      { id: idOf(project, 'Hide'), at: { x: 3, y: 4 } },
    ]),
  );
  expect(project.scenarios[0]!.expectations).toMatchObject([{ node: idOf(project, 'Run') }]);
  expect(project.absent).toBeUndefined();
}

const fleeOf = ({ project }: Document) => treeNamed(project, 'Flee');
const SCRIPT = { name: 'a.txt', text: ROOT + FLEE };
const AS_JSON = { name: 'a.json', text: writeProjectJson(open([SCRIPT]).project) };

describe.each([SCRIPT, AS_JSON])('a tree that is commented out in $name', (file) => {
  const start = retyped(edited(open([file]), attach), () => SCRIPT.text);
  const out = retyped(start, () => ROOT + commentOut(FLEE));
  const back = (document: Document) => retyped(document, (text) => text.replaceAll('// ', ''));

  test('returns as it was, after other typing and a reload of the page', () => {
    const typed = ['Aim\n\t\tFire', 'Aim\n\t\tFire(', 'Aim'].reduce(
      (document, lines) => retyped(document, () => ROOT.replace('Aim', lines) + commentOut(FLEE)),
      out,
    );
    for (const document of [out, typed, stored(typed)].map(back)) {
      expect(fleeOf(document)).toEqual(fleeOf(start));
      expectAttached(document);
    }
  });

  test('keeps what is attached to it in the saved files', () => {
    const saved = save(out, save(start, [file]));
    expect(save(out, saved)).toEqual(saved);
    expect(save(open(saved), saved)).toEqual(saved);
    expectAttached(back(open(saved)));
  });

  test('is named in a warning, whose fix brings its notes and loose branches into view', () => {
    const [warning] = warningsOf(out);
    const fixed = edited(out, warning!.fix!.apply);
    expect(fixed.project.trees).toMatchObject([{ name: 'Root', loose: [{ name: 'Spare' }] }]);
    expect(fixed.project.layout.notes).toMatchObject([{ tree: fixed.project.trees[0]!.id }]);
    expect(warningsOf(fixed)).toEqual([]);
  });

  test('returns when that is done a line at a time', () => {
    const lines = FLEE.split(/(?<=\n)/);
    const document = [5, 4, 3, 2, 1, 0, 1, 2, 3, 4, 5, 6].reduce(
      (typed, kept) =>
        retyped(typed, () => ROOT + lines.slice(0, kept).join('') + commentOut(lines.slice(kept).join(''))),
      start,
    );
    expect(fleeOf(document)).toEqual(fleeOf(start));
    expectAttached(document);
  });
});

test('a tree that is deleted with nothing attached leaves nothing behind', () => {
  expect(
    save(
      retyped(open([SCRIPT]), () => ROOT),
      [SCRIPT],
    ),
  ).toEqual([{ ...SCRIPT, text: ROOT }]);
});

test('a tree moves between scripts, even if it was the only one in its own', () => {
  const start = edited(
    open([
      { name: 'a.txt', text: ROOT },
      { name: 'b.txt', text: FLEE },
    ]),
    attach,
  );
  const moved = retyped(
    retyped(start, () => '', 1),
    (text) => FLEE + text,
  );
  expect(fleeOf(moved)).toEqual(fleeOf(start));
  expectAttached(moved);
});

test('a tree keeps its own id when it is renamed to one that has left', () => {
  const out = retyped(open([SCRIPT]), () => ROOT);
  expect(fleeOf(retyped(out, (text) => text.replace('Root', 'Flee')))!.id).toBe(out.project.trees[0]!.id);
});

test('a branch that is cut and pasted into another tree keeps its ids and positions', () => {
  const start = edited(open([SCRIPT]), attach);
  const [branch] = /\t\tsequence\n.*\n.*\n/.exec(FLEE)!;
  const moved = retyped(
    retyped(start, (text) => text.replace(branch, '')),
    (text) => text.replace('\t\tAim', `${branch}$&`),
  );
  expect(moved.project.trees[0]!.root!.children[0]).toEqual(fleeOf(start)!.root!.children[0]);
  expectAttached(moved);
});

test.each([false, true])('a tree leaves its file on disk and returns (saved meanwhile: %s)', (saves) => {
  const start = edited(
    retyped(open([SCRIPT]), (text) => text.replace('\t\tRun', '\t\tNew\n$&')),
    attach,
  );
  const before = save(start, [SCRIPT]);
  const without = before.with(0, { ...SCRIPT, text: ROOT });
  const out = reload(start, before, without);
  expect([out.project.trees.length, out.project.trees[0]!.loose]).toEqual([1, []]);
  const meanwhile: readonly TextFile[] = saves
    ? save(
        edited(out, (project) => ({ ...project, name: 'Other' })),
        without,
      )
    : without;
  const back = reload(out, meanwhile, meanwhile.with(0, before[0]!));
  expect(fleeOf(back)).toEqual(fleeOf(start));
  expectAttached(back);
});

test('whichever lines are cut, no id is used twice, and pasting them back gives every node its own', () => {
  const start = edited(open([SCRIPT]), attach);
  const lines = textOf(start).split(/(?<=\n)/);
  const cuts = fc.array(fc.tuple(fc.nat(lines.length - 1), fc.integer({ min: 1, max: 7 })), {
    minLength: 1,
    maxLength: 4,
  });
  const law = fc.property(cuts, (ranges) => {
    let document = start;
    for (const [from, count] of ranges) {
      const cut = retyped(document, () => lines.toSpliced(from, count).join(''));
      const ids = allNodes(cut.project).map(({ node }) => node.id);
      expect(stored(cut).project).toEqual(cut.project);
      expect(new Set(ids).size).toBe(ids.length);
      document = retyped(cut, () => lines.join(''));
      expect(document.project.trees).toEqual(start.project.trees);
      expectAttached(document);
    }
  });
  fc.assert(law, { seed: 7, numRuns: 300 });
});
