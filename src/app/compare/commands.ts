import type { Command } from '../common/command.ts';
import { notifyError } from '../session/notices.ts';
import { compareRequestStore } from '../session/preview.ts';
import { openProject } from '../session/project-store.ts';
import type * as Bases from './bases.ts';
import type { Comparison } from './comparison.ts';

function loading(run: (bases: typeof Bases) => Promise<void>): () => void {
  return () => void import('./bases.ts').then(run).catch(notifyError);
}

function whileComparing(run: (comparison: Comparison) => void): Pick<Command, 'isAvailable' | 'run'> {
  return {
    isAvailable: () => !!openProject().preview,
    run: () =>
      void import('./comparison.ts').then(({ comparisonOf }) => {
        const comparison = comparisonOf(openProject());
        if (comparison) run(comparison);
      }),
  };
}

export const COMPARE = {
  saved: {
    title: 'Compare with the saved file',
    icon: 'compare',
    keywords: 'diff changes',
    run: loading((bases) => bases.compareWithSaved()),
  },
  commit: {
    title: 'Compare with the last commit',
    icon: 'compare',
    keywords: 'diff changes git head',
    run: loading((bases) => bases.compareWithCommit()),
  },
  file: {
    title: 'Compare with another file…',
    icon: 'compare',
    keywords: 'diff changes',
    run: loading((bases) => bases.compareWithFile()),
  },
  next: {
    title: 'Next difference',
    icon: 'chevronDown',
    keys: ['F7'],
    repeats: true,
    ...whileComparing((comparison) => comparison.step(1)),
  },
  previous: {
    title: 'Previous difference',
    icon: 'chevronUp',
    keys: ['Shift+F7'],
    repeats: true,
    ...whileComparing((comparison) => comparison.step(-1)),
  },
  close: {
    title: 'Stop comparing',
    icon: 'close',
    keys: ['Escape'],
    ...whileComparing((comparison) => comparison.close()),
  },
} as const satisfies Record<string, Command>;

export function startCompareRequests(): void {
  compareRequestStore.subscribe(({ request }) =>
    loading((bases) => bases.compareWith(request!.title, () => request!.files, request!.run))(),
  );
}
