import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { core } from '../../dialects/core/dialect.ts';
import { coreProjects } from '../../dialects/core/testing/arbitraries.ts';
import { rootOf } from '../../dialects/core/testing/rig.ts';
import { DIALECTS } from '../../dialects/testing/all.ts';
import { setNodeFields } from '../../model/edits/update.ts';
import { readProjectJson } from '../../model/json/read.ts';
import { writeProjectJson } from '../../model/json/write.ts';
import { allNodes } from '../../model/lookup.ts';
import { edits } from '../../model/testing/edits.ts';
import { idOf } from '../../model/testing/shape.ts';
import { currentProject, edit, editorStore, endGesture, redo, select, undo } from './editor.ts';
import { OpenProject } from './open-project.ts';
import { openStore } from './project-store.ts';

const open = (project) => openStore.setState({ open: new OpenProject({ project, sources: [] }) });

describe('the editor', () => {
  it('keeps a project well-formed through any edits, and undoes and redoes them exactly', () => {
    fc.assert(
      fc.property(coreProjects, fc.array(edits(core), { minLength: 5, maxLength: 25 }), (start, changes) => {
        open(start);
        for (const change of changes) {
          edit(change);
          const project = currentProject();
          // Reading refuses repeated ids and names, so a project that reopens has none.
          expect(readProjectJson({ name: 'edited', text: writeProjectJson(project) }, DIALECTS)).toEqual(
            project,
          );
          const ids = new Set(allNodes(project).map(({ node }) => node.id));
          expect(project.layout.nodes.filter(({ id }) => !ids.has(id))).toEqual([]);
          expect(new Set(project.trees.map(({ name }) => name)).size).toBe(project.trees.length);
          for (const { node } of allNodes(project)) {
            if (core.nodeTypes.get(node.type)!.children.max === 0) expect(node.children).toEqual([]);
          }
        }
        const end = currentProject();
        changes.forEach(undo);
        expect(currentProject()).toBe(start);
        changes.forEach(redo);
        expect(currentProject()).toBe(end);
      }),
      { seed: 4, numRuns: 200 },
    );
  });

  it('makes one gesture one undo step, which brings the selection back', () => {
    const project = rootOf('sequence A B');
    const id = idOf(project, 'A');
    open(project);
    select([id]);
    for (const label of ['x', 'xy'])
      edit((current) => setNodeFields(current, id, { label }), { gesture: 'label' });
    endGesture();
    select([]);
    undo();
    expect(editorStore.getState()).toMatchObject({ document: { project }, selection: [id], past: [] });
  });
});
