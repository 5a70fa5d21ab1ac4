import { type ComponentType, type ReactElement, Suspense, createElement, lazy } from 'react';
import { type DialogName, useOverlays } from '../state/overlays.ts';
import { ProjectsDialog } from '../storage/ProjectsDialog.tsx';
import { CommandsDialog } from './CommandsDialog.tsx';
import { SearchDialog } from './SearchDialog.tsx';
import { ShortcutsDialog } from './ShortcutsDialog.tsx';

const DIALOGS: Readonly<Record<DialogName, ComponentType>> = {
  commands: CommandsDialog,
  search: SearchDialog,
  shortcuts: ShortcutsDialog,
  projects: ProjectsDialog,
  examples: lazy(async () => ({ default: (await import('../examples/ExamplesDialog.tsx')).ExamplesDialog })),
  picture: lazy(async () => ({ default: (await import('../picture/PictureDialog.tsx')).PictureDialog })),
};

export function Dialogs(): ReactElement {
  const name = useOverlays((state) => state.dialog);
  return <Suspense>{name && createElement(DIALOGS[name])}</Suspense>;
}
