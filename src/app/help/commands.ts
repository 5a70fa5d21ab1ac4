import type { Command } from '../common/command.ts';
import { openDialog } from '../session/overlays.ts';
import { openManual } from './topic.ts';

export const HELP = {
  manual: {
    title: 'Manual',
    icon: 'help',
    keywords: 'documentation docs',
    keys: ['F1'],
    reach: 'everywhere',
    run: () => openDialog('manual'),
  },
  tutorial: {
    title: 'Tutorial',
    icon: 'manual',
    keywords: 'getting started',
    run: () => openManual({ page: 'tutorial' }),
  },
  colours: {
    title: 'What the colours mean',
    keywords: 'legend colors status',
    run: () => openManual({ page: 'debugging', anchor: 'colours' }),
  },
} as const satisfies Record<string, Command>;
