import type { ReactElement } from 'react';
import { plural } from '../../model/limits.ts';
import { locate, treeById } from '../../model/lookup.ts';
import { projectTasks } from '../../model/tasks.ts';
import { CommandButton } from '../common/CommandButton.tsx';
import { useDialect, useEditor, useInspected, useProject } from '../common/hooks.ts';
import { lazyPart } from '../common/lazy-part.tsx';
import { RUN } from '../debugging/run-commands.ts';
import { ARRANGE } from '../editing/arrange-commands.ts';
import { EDIT } from '../editing/edit-commands.ts';
import { TREE } from '../editing/tree-commands.ts';
import { InspectorHeader } from './InspectorHeader.tsx';
import { NodeInspector } from './NodeInspector.tsx';
import { TreeInspector } from './TreeInspector.tsx';

const TaskInspector = lazyPart(() => import('./TaskInspector.tsx'));
// These rename things in task code too, which takes a JavaScript parser.
const KeyInspector = lazyPart(async () => ({ default: (await import('./KeyInspector.tsx')).KeyInspector }));
const ThingInspector = lazyPart(async () => ({
  default: (await import('./WorldInspector.tsx')).ThingInspector,
}));
const WorldInspector = lazyPart(async () => ({
  default: (await import('./WorldInspector.tsx')).WorldInspector,
}));

const FOR_MANY = [ARRANGE.wrap, TREE.extract, EDIT.duplicate, ARRANGE.disable, RUN.breakpoint, EDIT.delete];

function ManyInspector({ count }: { count: number }): ReactElement {
  return (
    <>
      <InspectorHeader icon="copy" title={`${plural(count, 'node')} selected`} />
      <div className="section actions">
        {FOR_MANY.map((command) => (
          <CommandButton key={command.title} command={command} labelled />
        ))}
      </div>
    </>
  );
}

export function Inspector(): ReactElement | undefined {
  const [project, dialect] = [useProject(), useDialect()];
  const selection = useEditor((state) => state.selection);
  const tree = treeById(
    project,
    useEditor(({ view }) => view.tree),
  );
  const { inspected, visit } = useInspected();
  if (inspected?.kind === 'key') return <KeyInspector name={inspected.name} />;
  const { world } = project;
  if (world && inspected?.kind === 'world') return <WorldInspector world={world} />;
  if (inspected?.kind === 'thing' && world?.[inspected.list][inspected.position]) {
    return <ThingInspector key={`${inspected.list} ${inspected.position}`} world={world} thing={inspected} />;
  }
  const task =
    inspected?.kind === 'task' && projectTasks(project, dialect).find(({ name }) => name === inspected.name);
  if (task) return <TaskInspector key={visit} task={task} />;
  if (selection.length > 1) return <ManyInspector count={selection.length} />;
  const located = selection[0] && locate(project, selection[0]);
  if (located) return <NodeInspector key={located.node.id} located={located} />;
  return tree && <TreeInspector key={tree.id} tree={tree} />;
}
