import { Fragment, type ReactElement } from 'react';
import { formatSeconds } from '../../debugger/changes.ts';
import type { Playhead } from '../../debugger/playhead.ts';
import { formatCount } from '../../model/limits.ts';
import { CommandButton } from '../common/CommandButton.tsx';
import { usePreferences, useRun, useSampledRevision } from '../common/hooks.ts';
import { NodeLink } from '../common/RunLinks.tsx';
import { TRAVEL } from '../debugging/travel-commands.ts';
import { activePath } from '../session/run/marks.ts';
import { isTickless } from '../session/run/run-store.ts';
import { Icon } from '../ui/Icon.tsx';
import { Empty } from '../ui/Section.tsx';
import { TIMELINE } from './commands.ts';
import { Lanes } from './Lanes.tsx';
import './timeline.css';

function Path({ playhead }: { playhead: Playhead }): ReactElement {
  useSampledRevision();
  const dropped = playhead.recording.start.tick;
  return (
    <>
      <nav className="cursor-path" aria-label="Path to the cursor">
        <span>
          {activePath().map((instance, depth) => (
            <Fragment key={instance.key}>
              {depth > 0 && <Icon name="chevronRight" size={11} />}
              <NodeLink instance={instance} />
            </Fragment>
          ))}
        </span>
      </nav>
      {dropped > 0 && (
        <span className="list-note">
          {isTickless()
            ? `The first ${formatSeconds(playhead.recording.timeAt(dropped), 0)}`
            : `Ticks up to ${formatCount(dropped)}`}{' '}
          are not recorded
        </span>
      )}
    </>
  );
}

export default function Timeline(): ReactElement {
  const playhead = useRun(({ source }) => source?.playhead);
  const { follow, statistics } = usePreferences();
  if (!playhead)
    return (
      <Empty>
        Press Play. Every tick is recorded here, with what the agent was doing, so that you can go back to any
        moment.
      </Empty>
    );
  const hasTicks = !playhead.recording.isTickless;
  return (
    <div className="timeline">
      <div className="timeline-bar">
        <div role="group" aria-label="Backwards">
          <CommandButton command={TRAVEL.continueBack} labelled="Continue" />
          {hasTicks && <CommandButton command={TRAVEL.outBack} labelled="Out" />}
          {hasTicks && <CommandButton command={TRAVEL.overBack} labelled="Over" />}
        </div>
        <span className="divider" />
        <div role="group" aria-label="Forwards">
          {hasTicks && <CommandButton command={TRAVEL.over} labelled="Over" />}
          {hasTicks && <CommandButton command={TRAVEL.out} labelled="Out" />}
          <CommandButton command={TRAVEL.end} labelled="Latest" />
        </div>
        <Path playhead={playhead} />
        <div className="timeline-view">
          <CommandButton command={TRAVEL.follow} labelled="Follow" pressed={follow} />
          <CommandButton command={TRAVEL.statistics} labelled="Statistics" pressed={statistics} />
          <span className="divider" />
          <CommandButton command={TIMELINE.zoomOut} />
          <CommandButton command={TIMELINE.zoomIn} />
          <CommandButton command={TIMELINE.whole} labelled="Whole run" />
        </div>
      </div>
      <Lanes playhead={playhead} />
    </div>
  );
}
