import { createHash } from 'node:crypto';
import { join } from 'node:path';
import envPaths from 'env-paths';

/** Where the command keeps one kind of its own data, away from the user's files. */
export function dataFolder(kind: 'backups' | 'outputs'): string {
  return join(process.env.TICKWOOD_DATA || envPaths('tickwood', { suffix: '' }).data, kind);
}

/** Short enough for a file's name. */
export function hashOf(text: string): string {
  return createHash('sha256').update(text).digest('hex').slice(0, 32);
}
