import { useLive } from '../live/live-store.ts';
import { isSameTree } from '../live/same-tree.ts';
import { currentProject } from '../state/editor.ts';
import { setPreferences } from '../state/preferences.ts';
import { type Command, whenLoaded } from './command.ts';

function hasEditsToPush(): boolean {
  const { agent, project } = useLive.getState().attachment ?? {};
  return !!agent && !!project && !isSameTree(project, currentProject());
}

export const LIVE = {
  games: {
    title: 'Show running games',
    icon: 'live',
    run: () => setPreferences({ left: true, leftTab: 'games' }),
  },
  godot: {
    title: 'Download the Godot add-on',
    icon: 'download',
    run: whenLoaded(
      () => import('../godot/download.ts'),
      ({ downloadGodotAddon }) => downloadGodotAddon(),
    ),
  },
  push: {
    title: 'Push to game',
    icon: 'push',
    keys: ['Mod+Enter'],
    isAvailable: hasEditsToPush,
    run: whenLoaded(
      () => import('../live/attachment.ts'),
      ({ pushEdit }) => pushEdit(),
    ),
  },
  detach: {
    title: 'Detach from the game',
    icon: 'unlink',
    isAvailable: () => !!useLive.getState().attachment,
    run: whenLoaded(
      () => import('../live/attachment.ts'),
      ({ detach }) => detach(),
    ),
  },
} as const satisfies Record<string, Command>;
