// A companion is a JSON file with what scripts cannot hold: all of a project but their trees.
import { isRecord } from '../model/json/header.ts';
import { readProjectJson } from '../model/json/read.ts';
import { memoByIdentity } from '../model/memo.ts';
import type { NodeSet } from '../model/node-type.ts';
import { InputError } from '../model/problem.ts';
import type { TextFile } from '../model/text-file.ts';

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
