import { dialectOf } from '../../dialects/loader.ts';
import { type EditorState, useEditor } from './editor.ts';
import { buildScene } from './scene/build-scene.ts';
import type { Scene } from './scene/scene.ts';

let latest: { inputs: readonly unknown[]; scene: Scene } | undefined;

/** The picture of the tree in view. It keeps its identity until something that it shows changes. */
export function currentScene({ document, bygone, view }: EditorState = useEditor.getState()): Scene {
  const project = bygone ?? document.project;
  const inputs = [
    project.trees,
    project.layout,
    project.tasks,
    project.behaviours,
    !!project.world,
    project.entry,
    view.tree,
  ];
  if (!latest?.inputs.every((input, position) => input === inputs[position])) {
    latest = { inputs, scene: buildScene(project, view.tree, dialectOf(project)) };
  }
  return latest.scene;
}

export function useScene(): Scene {
  return useEditor(currentScene);
}
