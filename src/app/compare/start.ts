import { describeError } from '../../model/problem.ts';
import { tab } from '../files/page-tab.ts';
import { canvasSizeStore } from '../session/camera.ts';
import { notify } from '../session/notices.ts';
import { openProject, openStore } from '../session/project-store.ts';
import { runStore } from '../session/run/run-store.ts';
import { commitTyping } from '../ui/keys.ts';
import { nextTask } from '../ui/next-task.ts';
import { type Base, Comparison } from './comparison.ts';

/** When the panels go back to their sizes, the project's camera must not take that for a resize. */
function keepCanvasSize(): void {
  const size = canvasSizeStore.getState();
  const stop = openStore.subscribe(({ open }) => {
    if (open.preview) return;
    stop();
    canvasSizeStore.setState(size);
  });
}

async function begin(base: Base): Promise<void> {
  commitTyping();
  const { project } = tab;
  const comparison = new Comparison(project, base);
  // For a large project, comparing and drawing are each long enough for a task of their own.
  await nextTask();
  if (project !== tab.project) return;
  if (!openProject().preview) keepCanvasSize();
  comparison.show('changes');
  // A node can be brought into view only once the panels have taken their sizes.
  const isUntouched = (): boolean =>
    openProject() === comparison.views.changes && comparison.store.getState().at < 0;
  requestAnimationFrame(() => requestAnimationFrame(() => isUntouched() && comparison.goTo(0)));
  await nextTask();
  await comparison.search();
  if (base.run && openProject() === comparison.views.changes) comparison.openRun(base.run);
}

/** Shows the open project against an older version. A game cannot be watched meanwhile, so the user is asked first. */
export function startComparing(base: Base): void {
  const run = (): void => void begin(base).catch((error: unknown) => notify('refusal', describeError(error)));
  // No notice can be answered from under the dialog of a conflict.
  const { disk } = tab.project.saving.getState();
  if (runStore.getState().source?.kind !== 'live' || (disk.kind === 'conflict' && disk.isAsking))
    return run();
  const text = 'Comparing detaches from the game. What was recorded is kept.';
  notify('refusal', text, { label: 'Compare', run, waits: true });
}
