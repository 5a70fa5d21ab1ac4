import { type ComponentType, type ReactElement, Suspense, createElement, lazy } from 'react';
import { useDialog } from '../common/hooks.ts';
import { lazyPart } from '../common/lazy-part.tsx';
import { SearchDialog } from '../editing/SearchDialog.tsx';
import { ExamplesDialog } from '../examples/ExamplesDialog.tsx';
import { ProjectsDialog } from '../files/ProjectsDialog.tsx';
import type { DialogName } from '../session/overlays.ts';
import { CommandsDialog } from './CommandsDialog.tsx';
import { ShortcutsDialog } from './ShortcutsDialog.tsx';

const DIALOGS: Readonly<Record<DialogName, ComponentType>> = {
  commands: CommandsDialog,
  search: SearchDialog,
  shortcuts: ShortcutsDialog,
  projects: ProjectsDialog,
  folder: lazyPart(() => import('../files/FolderDialog.tsx')),
  examples: ExamplesDialog,
  // One brings a font and a renderer with it, and the other all the docs.
  picture: lazy(async () => ({ default: (await import('../picture/PictureDialog.tsx')).PictureDialog })),
  manual: lazy(async () => ({ default: (await import('../help/ManualDialog.tsx')).ManualDialog })),
  webPage: lazy(async () => ({ default: (await import('../sharing/WebPageDialog.tsx')).WebPageDialog })),
};

export function Dialogs(): ReactElement {
  const name = useDialog((state) => state.dialog);
  return <Suspense>{name && createElement(DIALOGS[name])}</Suspense>;
}
