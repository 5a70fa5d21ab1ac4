import { tab } from '../files/page-tab.ts';
import { attempt } from '../session/editor.ts';
import { notify } from '../session/notices.ts';
import { openProject } from '../session/project-store.ts';
import { runStore } from '../session/run/run-store.ts';
import { commitTyping } from '../ui/keys.ts';
import { type Base, Comparison } from './comparison.ts';

function open(base: Base): void {
  commitTyping();
  const comparison = new Comparison(tab.project, base);
  comparison.show('changes');
  void comparison
    .search()
    .then(() => base.run && openProject() === comparison.views.changes && comparison.openRun(base.run));
  // A node can be brought into view only once the panels have taken their sizes.
  const isUntouched = (): boolean =>
    openProject() === comparison.views.changes && comparison.store.getState().at < 0;
  requestAnimationFrame(() => requestAnimationFrame(() => isUntouched() && comparison.goTo(0)));
}

/** Shows the open project against an older version. A game cannot be watched meanwhile, so the user is asked first. */
export function startComparing(base: Base): void {
  const run = (): void => void attempt(() => open(base));
  if (runStore.getState().source?.kind !== 'live') return run();
  const text = 'Comparing detaches from the game. What was recorded is kept.';
  notify('refusal', text, { label: 'Compare', run, waits: true });
}
