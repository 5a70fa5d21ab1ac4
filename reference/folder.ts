// Real files and recorded traces of other engines are not part of this repository.
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';

export const REFERENCE = process.env.TICKWOOD_REFERENCE;

export const SKIPPED = 'Skipped: set TICKWOOD_REFERENCE to the folder of real files and recorded traces.';

/** A folder's path ends in `/`. */
export function referenceUrl(path: string): URL {
  if (!REFERENCE) throw new Error(SKIPPED);
  return pathToFileURL(join(REFERENCE, path));
}
