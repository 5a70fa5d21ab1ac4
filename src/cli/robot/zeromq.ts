// `zeromq` is an optional peer, so that a game which installs the library does not get it.
import { existsSync } from 'node:fs';
import { join, sep } from 'node:path';
import type * as Zeromq from 'zeromq';
import { describeError } from '../../model/problem.ts';
import { hasCode } from '../output.ts';

export type { Zeromq };

/** The command that puts `zeromq` where the Tickwood in that folder will find it. */
export function howToAdd(packageFolder: string): string {
  const [owner, inside] = packageFolder.split(`${sep}node_modules${sep}`) as [string, string?];
  const has = (file: string): boolean => existsSync(join(owner, file));
  if (inside === undefined) return `Run "npm install" in ${owner}`;
  if (!has('package.json')) return 'Run "npm install --global zeromq"';
  if (owner.includes(`${sep}_npx${sep}`)) return `Add "-p zeromq" to npx, and name Tickwood with "-p" too`;
  if (has('pnpm-lock.yaml')) return `Run "pnpm add --save-dev zeromq" in ${owner}`;
  if (has('yarn.lock')) return `Run "yarn add --dev zeromq" in ${owner}`;
  return `Run "npm install --save-dev zeromq" in ${owner}`;
}

export async function loadZeromq(packageFolder: string): Promise<typeof Zeromq> {
  try {
    return await import('zeromq');
  } catch (error) {
    const fault = hasCode(error, 'ERR_MODULE_NOT_FOUND')
      ? 'is not installed'
      : `does not load (${describeError(error)})`;
    throw new Error(`--robot needs the package zeromq, which ${fault}. ${howToAdd(packageFolder)}`, {
      cause: error,
    });
  }
}
