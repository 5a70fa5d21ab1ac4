import type { ReactElement } from 'react';
import { useProject } from '../session/editor.ts';
import { useRun } from '../session/run/run-store.ts';
import { CommandButton } from '../ui/Button.tsx';
import { Icon } from '../ui/Icon.tsx';
import { LIVE } from './commands.ts';
import { useLive } from './live-store.ts';

/** Says which game the canvas shows, and in what state. */
export function LiveBar(): ReactElement | null {
  useProject();
  const attachment = useLive((state) => state.attachment);
  const isPast = useRun(
    ({ session, playing }) =>
      !playing && !!session && session.playhead.cursor.tick < session.playhead.recording.lastTick,
  );
  if (!attachment) return null;
  const state = attachment.agent
    ? attachment.isHeld
      ? 'trees held'
      : 'live'
    : 'waiting for it to come back';
  return (
    <div className="floating live-bar">
      <Icon name="live" size={14} />
      <span role="status" aria-label="Live link">
        <strong>
          {attachment.gameName} › {attachment.agentName}
        </strong>{' '}
        · {state}
        {isPast && ' · the past is view-only'}
      </span>
      {LIVE.push.isAvailable() && <CommandButton command={LIVE.push} labelled className="primary" />}
      <CommandButton command={LIVE.detach} />
    </div>
  );
}
