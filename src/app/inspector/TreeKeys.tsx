import { type ReactElement, Suspense, lazy } from 'react';
import { addLocal, addParameter } from '../../model/edits/declarations.ts';
import type { Tree } from '../../model/project.ts';
import { edit } from '../session/editor.ts';
import { IconButton } from '../ui/Button.tsx';
import { Empty, Section } from '../ui/Section.tsx';

// Renaming is large, and most trees have nothing to rename.
const ParameterRows = lazy(async () => ({ default: (await import('./TreeKeyRows.tsx')).ParameterRows }));
const LocalRows = lazy(async () => ({ default: (await import('./TreeKeyRows.tsx')).LocalRows }));

/** The tree's parameters and locals. */
export function TreeKeys({ tree }: { tree: Tree }): ReactElement {
  const newParameter = (): void =>
    void edit((project, dialect) => addParameter(project, dialect, { kind: 'tree', name: tree.name }));
  const newLocal = (): void => void edit((project, dialect) => addLocal(project, dialect, tree));
  return (
    <>
      <Section
        title="Parameters"
        action={<IconButton icon="plus" label="Add parameter" onClick={newParameter} />}
      >
        <Suspense>
          {tree.parameters ? (
            <ParameterRows tree={tree} />
          ) : (
            <Empty>Values that a reference passes in.</Empty>
          )}
        </Suspense>
      </Section>
      <Section title="Locals" action={<IconButton icon="plus" label="Add local" onClick={newLocal} />}>
        <Suspense>
          {tree.locals ? <LocalRows tree={tree} /> : <Empty>Keys that only this tree sees.</Empty>}
        </Suspense>
      </Section>
    </>
  );
}
