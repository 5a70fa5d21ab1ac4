import { dialectOf } from '../../../dialects/loader.ts';
import type { Document } from '../../../files/document.ts';
import { savingFaults } from '../../../files/save.ts';
import { draftError } from '../../../files/scripts.ts';
import { plural } from '../../../model/limits.ts';
import { describeError } from '../../../model/problem.ts';
import type { TextFile } from '../../../model/text-file.ts';
import { exportReportStore } from '../overlays.ts';
import { showScript } from '../preferences.ts';
import type { Ports } from './ports.ts';

/** Says what was done. Saving never fails for what the text says, but the user must hear if a game could not read it. */
export function announceSave(
  { notify }: Ports,
  document: Document,
  saved: readonly TextFile[],
  done: string,
): void {
  const dialect = dialectOf(document.project);
  const broken = document.sources.find(({ draft }) => draft !== undefined);
  if (broken) {
    const fate = broken.scratch
      ? 'The script has an error, so the file has the last good trees, and not that text.'
      : 'The script still has an error.';
    const cause = describeError(draftError(broken, dialect));
    return notify('refusal', `${done} ${fate} ${cause}`, { label: 'Show', run: showScript }, 'save');
  }
  const problems = savingFaults(document, dialect, saved);
  if (problems.length === 0) return notify('info', done, undefined, 'save');
  const title = `${plural(problems.length, 'thing')} that the game cannot read`;
  const action = {
    label: 'Show all',
    run: (): void => exportReportStore.setState({ report: { title, problems } }),
  };
  notify('refusal', `${done} The game cannot read it as it is. ${problems[0]!.message}`, action, 'save');
}
