import { type Command, whenLoaded } from '../common/command.ts';
import { currentProject } from '../session/editor.ts';
import { isSameTree } from '../session/game-project.ts';
import { OpenProject } from '../session/open-project.ts';
import { setPreferences } from '../session/preferences.ts';
import { useLive } from './live-store.ts';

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
      () => import('./download-addon.ts'),
      ({ downloadGodotAddon }) => downloadGodotAddon(),
    ),
  },
  push: {
    title: 'Push to game',
    icon: 'push',
    keys: ['Mod+Enter'],
    isAvailable: hasEditsToPush,
    run: whenLoaded(
      () => import('./attachment.ts'),
      ({ pushEdit }) => pushEdit(),
    ),
  },
  gamesTree: {
    title: 'Open the game’s version',
    icon: 'open',
    isAvailable: hasEditsToPush,
    run: whenLoaded(
      () => import('./attachment.ts'),
      ({ showRunIn }) =>
        showRunIn(new OpenProject({ project: useLive.getState().attachment!.program!.project, sources: [] })),
    ),
  },
  ownTree: {
    title: 'Use my project',
    icon: 'undo',
    isAvailable: () => !!useLive.getState().attachment?.agent && !!useLive.getState().attachment?.passedOver,
    run: whenLoaded(
      () => import('./attachment.ts'),
      ({ showRunIn }) => showRunIn(useLive.getState().attachment!.passedOver!),
    ),
  },
  detach: {
    title: 'Detach from the game',
    icon: 'unlink',
    isAvailable: () => !!useLive.getState().attachment,
    run: whenLoaded(
      () => import('./attachment.ts'),
      ({ detach }) => detach(),
    ),
  },
} as const satisfies Record<string, Command>;
