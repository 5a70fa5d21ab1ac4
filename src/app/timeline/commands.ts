import type { Command } from '../common/command.ts';
import { hasRun } from '../debugging/travel-commands.ts';
import { showWholeRun, zoomTimeline } from './window.ts';

export const TIMELINE = {
  zoomIn: {
    title: 'Zoom the timeline in',
    icon: 'zoomIn',
    repeats: true,
    isAvailable: hasRun,
    run: () => zoomTimeline(2),
  },
  zoomOut: {
    title: 'Zoom the timeline out',
    icon: 'zoomOut',
    repeats: true,
    isAvailable: hasRun,
    run: () => zoomTimeline(0.5),
  },
  whole: { title: 'Show the whole run', icon: 'fit', isAvailable: hasRun, run: showWholeRun },
} as const satisfies Record<string, Command>;
