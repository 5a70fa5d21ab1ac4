import { dialectOf } from '../../dialects/loader.ts';
import { remarksOf } from '../../files/remarks.ts';
import { treeById } from '../../model/lookup.ts';
import { editorStore } from './editor.ts';
import type { EditorState } from './history.ts';
import { openProject } from './project-store.ts';
import { type SceneOptions, buildScene } from './scene/build-scene.ts';
import { beforeFitting } from './scene/fit-tree.ts';
import type { Scene } from './scene/scene.ts';

let latest: { inputs: readonly unknown[]; scene: Scene } | undefined;

export function sceneOptionsOf({ document, view, folds, packings, selection }: EditorState): SceneOptions {
  // A selected node must stay in the scene.
  const unfitted =
    !packings.has(view.tree) && selection.length === 0 && treeById(document.project, view.tree);
  return {
    folds,
    unnumbered: openProject().preview?.marks?.unnumbered,
    packing: unfitted ? beforeFitting(unfitted) : packings.get(view.tree),
    remarks: remarksOf(document, dialectOf(document.project)),
  };
}

/** The picture of the tree in view. It keeps its identity until something that it shows changes. */
export function currentScene(state: EditorState = editorStore.getState()): Scene {
  const project = state.pastProject ?? state.document.project;
  const [{ tree }, options] = [state.view, sceneOptionsOf(state)];
  const { trees, layout, tasks, behaviours, world, entry } = project;
  const inputs = [
    trees,
    layout,
    tasks,
    behaviours,
    !!world,
    entry,
    tree,
    options.folds,
    options.packing,
    options.remarks,
  ];
  if (!latest?.inputs.every((input, position) => input === inputs[position]))
    latest = { inputs, scene: buildScene(project, tree, dialectOf(project), options) };
  return latest.scene;
}
