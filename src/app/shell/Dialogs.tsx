import { type ComponentType, type ReactElement, Suspense, createElement, lazy } from 'react';
import { useDialog } from '../common/hooks.ts';
import { SearchDialog } from '../editing/SearchDialog.tsx';
import type { DialogName } from '../session/overlays.ts';
import { lazily } from '../ui/lazily.ts';
import { CommandsDialog } from './CommandsDialog.tsx';

const DIALOGS: Readonly<Record<DialogName, ComponentType>> = {
  commands: CommandsDialog,
  search: SearchDialog,
  shortcuts: lazily('ShortcutsDialog', () => import('./ShortcutsDialog.tsx')),
  projects: lazily('ProjectsDialog', () => import('../files/ProjectsDialog.tsx')),
  examples: lazily('ExamplesDialog', () => import('../examples/ExamplesDialog.tsx')),
  picture: lazily('PictureDialog', () => import('../picture/PictureDialog.tsx')),
  // Unlike the others, it is not fetched ahead.
  manual: lazy(async () => ({ default: (await import('../help/ManualDialog.tsx')).ManualDialog })),
};

export function Dialogs(): ReactElement {
  const name = useDialog((state) => state.dialog);
  return <Suspense>{name && createElement(DIALOGS[name])}</Suspense>;
}
