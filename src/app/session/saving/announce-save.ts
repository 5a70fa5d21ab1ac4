import { dialectOf } from '../../../dialects/loader.ts';
import { isCompanion } from '../../../files/companion.ts';
import type { Document } from '../../../files/document.ts';
import { fileNamed } from '../../../files/file-list.ts';
import { savingFaults } from '../../../files/save.ts';
import { draftError } from '../../../files/scripts.ts';
import { plural } from '../../../model/limits.ts';
import { describeError } from '../../../model/problem.ts';
import type { TextFile } from '../../../model/text-file.ts';
import { exportReportStore } from '../overlays.ts';
import { showScript } from '../preferences.ts';
import type { Ports } from './ports.ts';

/** The format version of a JSON file that a game may load. Any other file counts as version 1. */
function versionOf(file: TextFile | undefined): number {
  try {
    return file && !isCompanion(file.text) ? (JSON.parse(file.text) as { version: number }).version : 1;
  } catch {
    return 1;
  }
}

/** What to tell the user if one of the files has a later version of the JSON format than it had `before`. */
export function versionCaution(
  files: readonly TextFile[],
  before: readonly TextFile[],
  { project }: Document,
): string | undefined {
  const risen = files.find((file) => versionOf(file) > versionOf(fileNamed(before, file.name)));
  if (!risen || !dialectOf(project).runsJson) return undefined;
  const cause = 'text' in JSON.parse(risen.text) ? ', to hold the comments in its script' : '';
  return `${risen.name} is now version ${versionOf(risen)}${cause}. A game with an older Tickwood library or add-on will refuse it.`;
}

/** Reports a save. Errors in the trees never stop one, so it also warns if a game could not read the files. */
export function announceSave(
  { notify }: Ports,
  document: Document,
  saved: readonly TextFile[],
  action: string,
  caution?: string,
): void {
  const done = caution ? `${action} ${caution}` : action;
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
  if (problems.length === 0) return notify(caution ? 'refusal' : 'info', done, undefined, 'save');
  const title = `${plural(problems.length, 'thing')} that the game cannot read`;
  const showAll = {
    label: 'Show all',
    run: (): void => exportReportStore.setState({ report: { title, problems } }),
  };
  notify('refusal', `${done} The game cannot read it as it is. ${problems[0]!.message}`, showAll, 'save');
}
