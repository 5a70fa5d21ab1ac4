import { type ReactElement, useEffect, useRef } from 'react';
import { formatCount } from '../../model/limits.ts';
import { CommandButton } from '../common/CommandButton.tsx';
import { hookOf, useOpenProject, useRun } from '../common/hooks.ts';
import { SCENARIOS } from '../scenarios/commands.ts';
import { bottomPanelStore } from '../session/bottom-panel.ts';
import { currentViewport, panBy, toScreen } from '../session/camera.ts';
import { focusedItem } from '../session/navigation.ts';
import { simulationOf, tickOf } from '../session/run/run-store.ts';
import { IconButton } from '../ui/Button.tsx';
import { Icon } from '../ui/Icon.tsx';
import { cancelSearch, useExplorer } from './findings.ts';

const BAR_CLEARANCE = 8;

const useBottomPanel = hookOf(bottomPanelStore);

export function SearchProgress(): ReactElement {
  const { search, progress } = useExplorer();
  return (
    <>
      <span className="search-progress">
        {search?.title}
        {progress &&
          ` ${formatCount(progress.nodes - progress.undecided.length)} of ${formatCount(progress.nodes)} nodes settled`}
      </span>
      <IconButton icon="close" label="Cancel the search" text="Cancel" onClick={cancelSearch} />
    </>
  );
}

/** Moves the selected node out from under the bar. */
function uncoverSelection(bar: HTMLElement): void {
  const item = focusedItem();
  if (!item) return;
  const shown = toScreen(item, currentViewport());
  const canvas = bar.closest('.canvas')!.getBoundingClientRect();
  const { left, bottom } = bar.getBoundingClientRect();
  const depth = bottom + BAR_CLEARANCE - canvas.top - shown.y;
  if (depth > 0 && canvas.left + shown.x + shown.width > left) panBy(0, depth);
}

/** Over the canvas: the story of the route that the cursor is on, and a search that the Explore tab is not showing. */
export function ExplorerBars(): ReactElement {
  const route = useRun((run) => simulationOf(run)?.route);
  const isOnRoute = useRun((run) => !!route && tickOf(run) <= route.tick);
  const isSearching = useExplorer(({ search }) => !!search);
  const isInTab = useBottomPanel(({ open, tab }) => open && tab === 'explore');
  const { preview } = useOpenProject();
  const bar = useRef<HTMLElement>(null);
  useEffect(() => {
    if (route && bar.current) uncoverSelection(bar.current);
  }, [route]);
  return (
    <>
      {route && isOnRoute && (
        <section ref={bar} className="floating hint-bar route-bar" aria-label="Route">
          <Icon name="route" size={14} />
          <span role="status">
            <strong>{route.title}:</strong> {route.story}.
          </span>
          {!preview && <CommandButton command={SCENARIOS.save} labelled />}
        </section>
      )}
      {isSearching && !isInTab && (
        <div className="floating hint-bar search-bar">
          <SearchProgress />
        </div>
      )}
    </>
  );
}
