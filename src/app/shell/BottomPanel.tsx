import { type ReactElement, type ReactNode, useLayoutEffect, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import { Group, Panel, Separator, usePanelRef } from 'react-resizable-panels';
import { CommandButton } from '../common/CommandButton.tsx';
import { hookOf, useIsOnAutopilot } from '../common/hooks.ts';
import { lazyPart } from '../common/lazy-part.tsx';
import { useChangeMarks } from '../compare/marks.tsx';
import { Blackboard, addKey } from '../debugging/Blackboard.tsx';
import { BreakpointCount } from '../debugging/BreakpointCount.tsx';
import { VIEW } from '../editing/view-commands.ts';
import { EXPLORE } from '../explorer/commands.ts';
import { ProblemCount, Problems } from '../problems/Problems.tsx';
import { FailureCount } from '../scenarios/FailureCount.tsx';
import { bottomPanelStore, showBottomPanel, showBottomTab } from '../session/bottom-panel.ts';
import { Scrubber } from '../timeline/Scrubber.tsx';
import { IconButton } from '../ui/Button.tsx';
import { TextField } from '../ui/TextField.tsx';
import { type PanelTab, TabbedPanel } from './TabbedPanel.tsx';

const Timeline = lazyPart(() => import('../timeline/Timeline.tsx'));
const Breakpoints = lazyPart(() => import('../debugging/Breakpoints.tsx'));
const Scenarios = lazyPart(() => import('../scenarios/Scenarios.tsx'));
const Explore = lazyPart(() => import('../explorer/Explore.tsx'));
const Log = lazyPart(() => import('../debugging/Log.tsx'));
const Assumptions = lazyPart(() => import('../autopilot/Assumptions.tsx'));
const Changes = lazyPart(() => import('../compare/Changes.tsx'));
const ChangeStepper = lazyPart(async () => ({
  default: (await import('../compare/Changes.tsx')).ChangeStepper,
}));

function ScenariosTab(): ReactElement {
  return (
    <Scenarios>
      <CommandButton command={EXPLORE.cover} labelled />
    </Scenarios>
  );
}

const BOTTOM_TABS: readonly PanelTab[] = [
  { id: 'blackboard', title: 'Blackboard', icon: 'key', Content: Blackboard },
  { id: 'timeline', title: 'Timeline', icon: 'history', showsNodes: true, Content: Timeline },
  {
    id: 'breakpoints',
    title: 'Breakpoints',
    icon: 'breakpoint',
    Content: Breakpoints,
    Badge: BreakpointCount,
  },
  { id: 'scenarios', title: 'Scenarios', icon: 'test', Content: ScenariosTab, Badge: FailureCount },
  { id: 'explore', title: 'Explore', icon: 'explore', Content: Explore },
  {
    id: 'problems',
    title: 'Problems',
    icon: 'warning',
    showsNodes: true,
    Content: Problems,
    Badge: ProblemCount,
  },
  { id: 'log', title: 'Log', icon: 'comment', Content: Log },
];

const TABS_ON_AUTOPILOT: readonly PanelTab[] = [
  ...BOTTOM_TABS,
  { id: 'assumptions', title: 'Assumptions', icon: 'dice', Content: Assumptions },
];

const COMPARE_TABS: readonly PanelTab[] = [{ id: 'changes', title: 'Changes', Content: Changes }];

const BAR_HEIGHT = 32;
const USUAL_HEIGHT = Math.max(216, innerHeight * 0.25);

const useBottomPanel = hookOf(bottomPanelStore);

/** The first key gives the Blackboard something to show, and typing goes on in that tab's own field. */
function addKeyAndShow(text: string): void {
  if (text.trim() === '') return;
  addKey(text);
  const isTyping = !!document.activeElement?.closest('.tab-bar');
  queueMicrotask(() => {
    flushSync(() => showBottomTab('blackboard'));
    if (isTyping) document.querySelector<HTMLElement>('[aria-label="New key"]')?.focus();
  });
}

/** Its children, above the panel of run tabs. Closed, that panel is only its tab bar. */
export function WithBottomPanel({ children }: { children: ReactNode }): ReactElement {
  const { open, tab } = useBottomPanel();
  const [isOnAutopilot, marks] = [useIsOnAutopilot(), useChangeMarks()];
  const panel = usePanelRef();
  const openHeight = useRef(USUAL_HEIGHT);
  const [firstHeight] = useState(open ? USUAL_HEIGHT : BAR_HEIGHT);
  const wasOpen = useRef(open);
  useLayoutEffect(() => {
    if (open !== wasOpen.current) panel.current?.resize(open ? openHeight.current : BAR_HEIGHT);
    wasOpen.current = open;
  }, [open, panel]);

  function followDrag(): void {
    const isOpen = !panel.current!.isCollapsed();
    if (isOpen) openHeight.current = panel.current!.getSize().inPixels;
    wasOpen.current = isOpen;
    showBottomPanel(isOpen);
  }

  return (
    <Group
      orientation="vertical"
      onLayoutChanged={(_, { isUserInteraction }) => isUserInteraction && followDrag()}
    >
      <Panel id="stage" minSize={160}>
        {children}
      </Panel>
      <Separator className="separator" aria-label="Resize the bottom panel" />
      <Panel
        id="bottom"
        className="side bottom-panel"
        panelRef={panel}
        collapsible
        collapsedSize={BAR_HEIGHT}
        defaultSize={firstHeight}
        minSize={110}
        groupResizeBehavior="preserve-pixel-size"
      >
        <TabbedPanel
          label="Run panels"
          tabs={marks ? COMPARE_TABS : isOnAutopilot ? TABS_ON_AUTOPILOT : BOTTOM_TABS}
          active={open ? tab : undefined}
          onChange={showBottomTab}
        >
          {marks ? <ChangeStepper /> : <Scrubber />}
          {!open && !marks && (
            <TextField label="New key" value="" placeholder="Add a key" onCommit={addKeyAndShow} />
          )}
          <IconButton
            icon={open ? 'chevronDown' : 'chevronUp'}
            label={open ? 'Collapse the bottom panel' : 'Expand the bottom panel'}
            shortcut={VIEW.bottom.keys[0]}
            onClick={VIEW.bottom.run}
          />
        </TabbedPanel>
      </Panel>
    </Group>
  );
}
