// A companion is a JSON file with what scripts cannot hold: all of a project but their trees.
import { JSON_EXTENSION, isRecord } from '../model/json/header.ts';
import { baseName, readProjectJson } from '../model/json/read.ts';
import type { FileKind } from '../model/manifest.ts';
import { memoByIdentity } from '../model/memo.ts';
import type { NodeSet } from '../model/node-type.ts';
import { InputError } from '../model/problem.ts';
import { type TextFile, withoutFolder } from '../model/text-file.ts';

/**
 * The paths that a script's companion may have. The second is used when a whole project, as from `convert`, is
 * at the first.
 */
export function companionPaths(script: string, { extensions }: FileKind): string[] {
  const stem = script.slice(0, -withoutFolder(script).length) + baseName(script, extensions);
  return [stem + JSON_EXTENSION, `${stem}.companion${JSON_EXTENSION}`];
}

/** The names of the scripts that a companion was saved with. A damaged one gives none. */
export function scriptsNamedBy(text: string): string[] {
  try {
    const { scripts } = JSON.parse(text) as { scripts: unknown[] };
    return scripts.filter((name) => typeof name === 'string');
  } catch {
    return [];
  }
}

/** A damaged companion counts as one, so that it is reported and not passed over. */
export function isCompanion(text: string): boolean {
  try {
    const json: unknown = JSON.parse(text);
    return isRecord(json) && 'scripts' in json && !(Array.isArray(json.trees) && json.trees.length > 0);
  } catch {
    return /"scripts"\s*:/.test(text);
  }
}

/**
 * Why a JSON file beside a dialect's scripts cannot serve as their companion: it is empty, damaged, too new or
 * of another dialect. The scripts open without such a file, and it is never written.
 */
export const companionFault = memoByIdentity((dialect: NodeSet) =>
  memoByIdentity((file: TextFile): InputError | undefined => {
    if (!/\.json$/i.test(file.name) || !(file.text.trim() === '' || isCompanion(file.text))) return undefined;
    try {
      readProjectJson(file, [dialect]);
      return undefined;
    } catch (error) {
      if (error instanceof InputError) return error;
      throw error;
    }
  }),
);
