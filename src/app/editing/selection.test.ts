import { beforeAll, beforeEach, expect, test } from 'vitest';
import { projectFromScript } from '../../dialects/core/testing/script.ts';
import { loadDialects } from '../../dialects/loader.ts';
import { setNodeFields } from '../../model/edits/update.ts';
import { idOf, rootShape } from '../../model/testing/shape.ts';
import { currentScene } from '../session/current-scene.ts';
import { currentProject, edit, editorStore, select, undo } from '../session/editor.ts';
import { setOpen } from '../session/navigation.ts';
import { OpenProject } from '../session/open-project.ts';
import { openStore } from '../session/project-store.ts';
import { startReactions } from '../session/reactions.ts';
import { pasteText, selectionAsText } from './clipboard.ts';

const project = projectFromScript('tree("Root")\n\tsequence tree("Sub") B\ntree("Sub")\n\tA');
const [sequence, reference, inner] = ['sequence', 'Sub', 'A'].map((name) => idOf(project, name));
const selection = () => editorStore.getState().selection;
const shapes = () => currentProject().trees.map((_, at) => rootShape(currentProject(), at));
const editInner = () => edit((current) => setNodeFields(current, inner, { name: 'Edited' }));

beforeAll(startReactions);
beforeEach(() => {
  openStore.setState({ open: new OpenProject({ project, sources: [] }) });
  setOpen([reference], true);
});

test('a selection never spans two trees', () => {
  select([inner, reference, sequence]);
  expect(selection()).toEqual([reference, sequence]);
});

test('undo does not bring back a selection inside a reference that has been closed since', () => {
  select([inner], currentScene().nodes.find(({ id }) => id === inner)!.via);
  editInner();
  expect(selection()).toEqual([inner]);
  select([]);
  setOpen([reference], false);
  undo();
  expect(selection()).toEqual([]);
});

test('a reference that is pasted in its own project keeps its tree, though that was edited', async () => {
  select([reference]);
  const text = selectionAsText();
  editInner();
  await pasteText(text);
  expect(shapes()).toEqual(['sequence[Sub, Sub, B]', 'Edited']);
});

test('a pasted script’s references run the script’s own trees', async () => {
  await loadDialects();
  await pasteText('tree("Other")\n\tnot tree("Sub")\ntree("Sub")\n\tC');
  expect(shapes()).toEqual(['sequence[Sub, B]', 'A', 'C', 'not[Sub2]']);
});
