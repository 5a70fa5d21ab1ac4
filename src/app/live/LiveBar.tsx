import type { ReactElement } from 'react';
import { isAble } from '../../live/link.ts';
import { CommandButton } from '../common/CommandButton.tsx';
import { useProject, useRun } from '../common/hooks.ts';
import { Icon } from '../ui/Icon.tsx';
import { LIVE } from './commands.ts';
import { type Attachment, useLive } from './live-store.ts';

function describeState(attachment: Attachment, isPaused: boolean): string {
  const { agent, isHeld, heldAt } = attachment;
  if (!agent) return isHeld ? 'gone, trees held' : 'waiting for it to come back';
  if (isHeld) return heldAt === undefined ? 'trees held' : 'held';
  return isPaused && !isAble(attachment, 'hold') ? 'paused here, while it runs on' : 'live';
}

/** Says which game the canvas shows, and in what state. */
export function LiveBar(): ReactElement | null {
  useProject();
  const attachment = useLive((state) => state.attachment);
  const isPast = useRun(
    ({ source, playing }) =>
      !playing && !!source && source.playhead.cursor.tick < source.playhead.recording.lastTick,
  );
  const isPaused = useRun(({ source, playing }) => source?.kind === 'live' && !playing);
  if (!attachment) return null;
  const differs = LIVE.gamesTree.isAvailable();
  return (
    <div className="floating hint-bar live-bar">
      <Icon name="live" size={14} />
      <span role="status" aria-label="Live link">
        <strong>
          {attachment.gameName} › {attachment.agentName}
        </strong>{' '}
        · {describeState(attachment, isPaused)}
        {isPast && isAble(attachment, 'set') && ' · the past is view-only'}
        {differs && ' · runs another version'}
      </span>
      {LIVE.goOn.isAvailable() && (
        <>
          <CommandButton command={LIVE.goOn} labelled="Go on" className="primary" />
          <CommandButton command={LIVE.succeed} labelled="Success" className="outlined" />
          <CommandButton command={LIVE.fail} labelled="Failure" className="outlined" />
        </>
      )}
      {LIVE.push.isAvailable() && <CommandButton command={LIVE.push} labelled className="primary" />}
      {differs && <CommandButton command={LIVE.gamesTree} labelled className="outlined" />}
      {LIVE.ownTree.isAvailable() && <CommandButton command={LIVE.ownTree} labelled className="outlined" />}
      <CommandButton command={LIVE.detach} />
    </div>
  );
}
