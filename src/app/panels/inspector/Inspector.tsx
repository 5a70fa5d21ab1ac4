import type { ReactElement } from 'react';
import { locate, treeById } from '../../../model/lookup.ts';
import { useEditor, useProject } from '../../state/editor.ts';
import { NodeInspector } from './NodeInspector.tsx';
import { TreeInspector } from './TreeInspector.tsx';

export function Inspector(): ReactElement | undefined {
  const project = useProject();
  const focused = useEditor(({ selection }) => selection.at(-1));
  const tree = treeById(
    project,
    useEditor(({ view }) => view.tree),
  );
  const located = focused && locate(project, focused);
  if (located) return <NodeInspector key={focused} located={located} />;
  return tree && <TreeInspector key={tree.id} tree={tree} />;
}
