import { type Outcome, Status } from '../../engine/status.ts';
import type { Command } from '../common/command.ts';
import { currentProject } from '../session/editor.ts';
import { isSameTree } from '../session/game-project.ts';
import { notifyError } from '../session/notices.ts';
import { OpenProject } from '../session/open-project.ts';
import { setPreferences } from '../session/preferences.ts';
import { play } from '../session/run/controls.ts';
import { runStore, sourceCan } from '../session/run/run-store.ts';
import { goToEnd } from '../session/run/travel.ts';
import { download } from '../ui/download.ts';
import { useLive } from './live-store.ts';
import type * as Attached from './attachment.ts';

function runsOtherVersion(): boolean {
  const { agent, program, project, ownEntry } = useLive.getState().attachment ?? {};
  if (!agent || !project) return false;
  const { entry, blackboard } = currentProject();
  // An engine's account has no declarations of keys, so the user's own cannot differ from it.
  const running = program?.isAccount ? { ...project, blackboard } : project;
  return (entry !== ownEntry && entry !== project.entry) || !isSameTree(running, currentProject());
}

/** For commands on an attached game. Attaching has fetched the module, so they do not wait for the network. */
function onAttached(act: (attached: typeof Attached) => void): () => void {
  return () => void import('./attachment.ts').then(act).catch(notifyError);
}

async function downloadGodotAddon(): Promise<void> {
  const { zipAddon } = await import('./addon-zip.ts');
  download('tickwood-godot.zip', zipAddon(), 'application/zip');
}

/** Lets a robot go on, perhaps with a result for the node that it waits before, whichever is selected. */
function goingOn(status?: Outcome): Required<Pick<Command, 'isAvailable' | 'run'>> {
  return {
    isAvailable() {
      const { isHeld, heldAt } = useLive.getState().attachment ?? {};
      return !!isHeld && heldAt !== undefined && sourceCan(runStore.getState(), 'force');
    },
    run() {
      const { source } = runStore.getState();
      goToEnd();
      if (status === undefined) play();
      else if (source?.kind === 'live') source.game.force(useLive.getState().attachment!.heldAt!, status);
    },
  };
}

function sourceName(): string {
  const { games, attachment } = useLive.getState();
  return games.some(({ name, robot }) => robot && name === attachment?.gameName) ? 'robot' : 'game';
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
    isAvailable: () => runsOtherVersion() && sourceCan(runStore.getState(), 'edit'),
    run: onAttached(({ pushEdit }) => pushEdit()),
  },
  gamesTree: {
    get title() {
      return `Open the ${sourceName()}’s version`;
    },
    icon: 'open',
    isAvailable: runsOtherVersion,
    run: onAttached(({ showRunIn }) =>
      showRunIn(new OpenProject({ project: useLive.getState().attachment!.program!.project, sources: [] })),
    ),
  },
  ownTree: {
    title: 'Use my project',
    icon: 'undo',
    isAvailable: () => !!useLive.getState().attachment?.agent && !!useLive.getState().attachment?.passedOver,
    run: onAttached(({ showRunIn }) => showRunIn(useLive.getState().attachment!.passedOver!)),
  },
  goOn: { title: 'Go on from the breakpoint', icon: 'play', ...goingOn() },
  succeed: { title: 'Force success and go on', icon: 'forceSuccess', ...goingOn(Status.Succeeded) },
  fail: { title: 'Force failure and go on', icon: 'forceFailure', ...goingOn(Status.Failed) },
  detach: {
    get title() {
      return `Detach from the ${sourceName()}`;
    },
    icon: 'unlink',
    isAvailable: () => !!useLive.getState().attachment,
    run: onAttached(({ detach }) => detach()),
  },
} as const satisfies Record<string, Command>;
