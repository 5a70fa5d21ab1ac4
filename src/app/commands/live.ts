import { downloadGodotAddon } from '../godot/download.ts';
import { detach, isSameTree, pushEdit } from '../live/attachment.ts';
import { useLive } from '../live/live-store.ts';
import { currentProject } from '../state/editor.ts';
import { notifyError } from '../state/notices.ts';
import { setPreferences } from '../state/preferences.ts';
import type { Command } from './command.ts';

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
    run: () => void downloadGodotAddon().catch(notifyError),
  },
  push: {
    title: 'Push to game',
    icon: 'push',
    keys: ['Mod+Enter'],
    isAvailable: hasEditsToPush,
    run: pushEdit,
  },
  detach: {
    title: 'Detach from the game',
    icon: 'unlink',
    isAvailable: () => !!useLive.getState().attachment,
    run: detach,
  },
} as const satisfies Record<string, Command>;
