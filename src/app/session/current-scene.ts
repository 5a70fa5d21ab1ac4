import { dialectOf } from '../../dialects/loader.ts';
import { editorStore } from './editor.ts';
import type { EditorState } from './history.ts';
import { buildScene } from './scene/build-scene.ts';
import type { Scene } from './scene/scene.ts';

let latest: { inputs: readonly unknown[]; scene: Scene } | undefined;

/** The picture of the tree in view. It keeps its identity until something that it shows changes. */
export function currentScene(
  { document, pastProject, view, folds }: EditorState = editorStore.getState(),
): Scene {
  const project = pastProject ?? document.project;
  const inputs = [
    project.trees,
    project.layout,
    project.tasks,
    project.behaviours,
    !!project.world,
    project.entry,
    view.tree,
    folds,
  ];
  if (!latest?.inputs.every((input, position) => input === inputs[position])) {
    latest = { inputs, scene: buildScene(project, view.tree, dialectOf(project), { folds }) };
  }
  return latest.scene;
}
