import type { BigIntStats } from 'node:fs';
import { stat } from 'node:fs/promises';
import { formatCount } from '../model/limits.ts';
import type { TextFile } from '../model/text-file.ts';
import { readTextFile } from './files.ts';
import { tell } from './output.ts';

const MOST_SHOWN = 8;

/** What would be lost if the file were replaced, as phrases for the user. */
type LossesOf = (old: TextFile) => string[] | Promise<string[]>;

function statOf(path: string): Promise<BigIntStats | undefined> {
  return stat(path, { bigint: true }).catch(() => undefined);
}

/** Whether the path leads to one of the files, by any link or spelling. */
export async function isOneOf(path: string, files: readonly string[]): Promise<boolean> {
  const [own, ...others] = await Promise.all([path, ...files].map(statOf));
  return others.some((other) => own && other?.dev === own.dev && other.ino === own.ino);
}

export async function lossesAt(path: string, lossesOf: LossesOf): Promise<readonly string[]> {
  const stats = await statOf(path);
  // Writing fails on a folder, and says why.
  if (!stats || stats.isDirectory()) return [];
  const old = stats.isFile() ? await readTextFile(path).catch(() => undefined) : undefined;
  if (!old) return ['all of it, which cannot be read as text'];
  return old.text.trim() === '' ? [] : lossesOf(old);
}

/** Whether writing the output would lose nothing. If not, it tells the user what would be lost. */
export async function mayReplace(path: string, lossesOf: LossesOf): Promise<boolean> {
  const losses = await lossesAt(path, lossesOf);
  if (losses.length === 0) return true;
  tell(`${path} was not written, because this would be lost:`);
  for (const loss of losses.slice(0, MOST_SHOWN)) tell(`  ${loss}`);
  if (losses.length > MOST_SHOWN) tell(`  and ${formatCount(losses.length - MOST_SHOWN)} more`);
  tell('Give the output another name, or add --force to replace it.');
  return false;
}
