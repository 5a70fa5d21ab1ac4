import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { core } from '../dialects/core/dialect.ts';
import { coreProjects } from '../dialects/core/testing/arbitraries.ts';
import { removeBranches } from '../model/edits/structure.ts';
import { addTree } from '../model/edits/trees.ts';
import { freshId } from '../model/ids.ts';
import { allNodes } from '../model/lookup.ts';
import { idOf, rootShape } from '../model/testing/shape.ts';
import type { Document } from './document.ts';
import { openFiles } from './open.ts';
import { scriptsOf, withProject, withScriptText } from './scripts.ts';

const TEXT =
  'tree("Root")\n\tfallback\n\t\tsequence\n\t\t\tA\n\t\t\tWait(1.0)\n\t\tsequence\n\t\t\tB\n\t\t\tWait(1.0)\n';
const open = (...texts: string[]) =>
  openFiles(
    texts.map((text, at) => ({ name: `${at}.txt`, text })),
    [core],
  ).document;
const retype = (document: Document, change: (text: string) => string) => {
  const script = scriptsOf(document, core)[0]!;
  return withScriptText(document, script, change(script.text));
};
const idsOf = ({ project }: Document) => allNodes(project).map(({ node }) => node.id);

describe('typing in a script', () => {
  const document = open(TEXT);
  const ids = idsOf(document);
  const kept = (next: Document) => idsOf(next).map((id) => ids.indexOf(id));

  it('keeps the ids of untouched nodes, even beside lookalikes', () => {
    const inserted = retype(document, (text) =>
      text.replace('\t\tsequence', '\t\tsequence\n\t\t\tC\n\t\t\tWait(1.0)\n$&'),
    );
    expect(kept(inserted)).toEqual([0, -1, -1, -1, 1, 2, 3, 4, 5, 6]);
    const wrapped = retype(document, (text) => text.replace('\tB', '\tnot B'));
    expect(kept(wrapped)).toEqual([0, 1, 2, 3, 4, -1, 5, 6]);
  });

  it('keeps the id of a node or a tree that is changed in place', () => {
    const next = retype(document, (text) =>
      text.replace('A', 'Aim').replace('fallback', 'race').replace('Root', 'Main'),
    );
    expect(kept(next)).toEqual([0, 1, 2, 3, 4, 5, 6]);
    expect(next.project.trees[0]!.id).toBe(document.project.trees[0]!.id);
  });

  it('keeps broken text and the last good trees, and refuses edits that would lose either', () => {
    const broken = retype(document, (text) => text.replace('(1.0)', '(1.0'));
    expect(broken.project).toBe(document.project);
    expect(scriptsOf(broken, core)[0]).toMatchObject({
      text: expect.stringContaining('(1.0\n'),
      error: { place: { line: 5 } },
    });
    const edited = removeBranches(broken.project, core, [idOf(broken.project, 'A')]);
    expect(() => withProject(broken, edited, edited.trees[0]!.id, core)).toThrow(/Mend it/);
    expect(rootShape(retype(broken, (text) => text.replace('(1.0\n', '(2.0)\n')).project)).toContain(
      'wait(2.0)',
    );
  });

  it('changes nothing when any project is typed back as it is shown', () => {
    fc.assert(
      fc.property(coreProjects, (project) => {
        expect(retype({ project, sources: [] }, (text) => `// A remark\n${text}`).project).toEqual(project);
      }),
      { seed: 5 },
    );
  });
});

it('puts a new tree in the file of the tree in view', () => {
  const document = open(TEXT, 'tree("Other")\n\tA\n');
  const project = addTree(document.project, core, { id: freshId(), name: 'New', root: null, loose: [] });
  const texts = scriptsOf(withProject(document, project, project.trees[1]!.id, core), core).map(
    ({ text }) => text,
  );
  expect(texts).toEqual([TEXT, expect.stringContaining('tree("New")')]);
});
