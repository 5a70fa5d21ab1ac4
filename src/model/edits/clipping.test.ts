import { expect, test } from 'vitest';
import { core } from '../../dialects/core/dialect.ts';
import { readProjectJson } from '../json/read.ts';
import { writeProjectJson } from '../json/write.ts';
import type { Id, Project } from '../project.ts';
import { rootShape } from '../testing/shape.ts';
import { branchesToPaste, clipBranches, pasteBranches } from './clipping.ts';
import { removeNotes } from './notes.ts';
import type { Placement } from './placement.ts';
import { removeBranches } from './structure.ts';

const read = (text: string) => readProjectJson({ name: 'a.json', text }, [core]);
const project = read(
  JSON.stringify({
    format: 'tickwood',
    version: 1,
    trees: [
      {
        id: 'tree',
        name: 'Root',
        root: { id: 'top', type: 'sequence', children: [{ id: 'leaf', type: 'fail' }] },
      },
      { id: 'other', name: 'Other' },
    ],
    layout: { notes: ['cut', 'stays'].map((id, x) => ({ id, tree: 'tree', at: { x, y: 0 }, text: id })) },
  }),
);
const UNDER_TOP: Placement = { kind: 'child', parent: 'top' as Id };

function paste(ids: readonly Id[], into: Project, placement: Placement) {
  const clipping = read(writeProjectJson(clipBranches(project, core, ids)));
  return pasteBranches(into, core, clipping, branchesToPaste(clipping), placement);
}

test.each([[['cut']], [['leaf', 'cut']]] as Id[][][])(
  'cutting %j and pasting brings all of it back',
  (ids) => {
    const pasted = paste(ids, removeNotes(removeBranches(project, core, ids), ids), UNDER_TOP);
    expect(rootShape(pasted)).toBe(rootShape(project));
    expect(pasted.layout.notes).toMatchObject([
      { id: 'stays' },
      { tree: 'tree', at: { x: 0, y: 0 }, text: 'cut' },
    ]);
  },
);

test('a copied note has its own id, and never hides the one that it was copied from', () => {
  const ids = ['cut' as Id];
  const copy = paste(ids, project, UNDER_TOP).layout.notes[2]!;
  expect(copy.id).not.toBe('cut');
  expect(copy.at).toEqual({ x: 24, y: 24 });
  const elsewhere = paste(ids, project, { kind: 'root', tree: 'other' as Id });
  expect(elsewhere.layout.notes[2]).toMatchObject({ tree: 'other', at: { x: 0, y: 0 } });
});
