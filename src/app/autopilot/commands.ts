import type { Command } from '../common/command.ts';
import { showBottomTab } from '../session/bottom-panel.ts';
import { autopilotStore } from '../session/run/autopilot.ts';
import { changeRun } from '../session/run/controls.ts';
import { isFromOutside, publishRun, runStore, simulationOf } from '../session/run/run-store.ts';
import { resetRun } from '../session/run/stubs.ts';

/** A simulation takes the change from its next tick on. */
function toggle(): void {
  autopilotStore.setState(({ isOn }) => ({ isOn: !isOn }));
  const playhead = simulationOf(runStore.getState())?.playhead;
  if (playhead?.cursor.tick === 0) resetRun();
  else if (playhead && !playhead.isAtEnd) changeRun();
  else publishRun();
}

export const AUTOPILOT = {
  toggle: {
    title: 'Switch autopilot on or off',
    icon: 'dice',
    keywords: 'automatic stubs',
    isAvailable: () => !isFromOutside(runStore.getState()),
    run: toggle,
  },
  assumptions: {
    title: 'Show what the autopilot assumes',
    isAvailable: () => autopilotStore.getState().isOn && !isFromOutside(runStore.getState()),
    run: () => showBottomTab('assumptions'),
  },
} as const satisfies Record<string, Command>;
