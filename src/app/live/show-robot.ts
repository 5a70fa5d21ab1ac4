import { notifyError } from '../session/notices.ts';
import { closeDialog, dialogStore } from '../session/overlays.ts';
import { LIVE } from './commands.ts';
import { useLive } from './live-store.ts';

/** Opens the Live tab for the robot that the command line names, and attaches once, unless another tab has. */
export function showRobot(): void {
  let isListed = false;
  const stop = useLive.subscribe(look);
  function look(): void {
    const { games, attachment } = useLive.getState();
    const game = games.find(({ robot }) => robot);
    if (!game) return;
    if (!isListed) LIVE.games.run();
    isListed = true;
    const [agent] = game.agents;
    if (!agent) return;
    stop();
    if (game.robot !== 'free' || attachment) return;
    // The robot's tree chooses among a folder's projects.
    if (dialogStore.getState().dialog === 'folder') closeDialog();
    import('./attachment.ts').then(({ attach }) => attach(game, agent)).catch(notifyError);
  }
  look();
}
