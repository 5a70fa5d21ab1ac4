import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { onTestFinished } from 'vitest';

/** The package's entries, as sources. */
export const ENTRIES = {
  'tickwood/live': resolve('src/library/live/node.ts'),
  tickwood: resolve('src/index.ts'),
};

/** A game's folder, which lasts until the test ends. */
export function gameFolder(files: Record<string, string>) {
  const folder = mkdtempSync(join(tmpdir(), 'tickwood-game-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  return folder;
}

/** What tsc has against the game in a folder: nothing, if it is sound. */
export function typeErrors(folder: string) {
  const paths = Object.fromEntries(Object.entries(ENTRIES).map(([name, path]) => [name, [path]]));
  const compilerOptions = {
    paths,
    types: ['node'],
    typeRoots: [resolve('node_modules/@types')],
    noUnusedLocals: false,
  };
  writeFileSync(
    join(folder, 'tsconfig.json'),
    JSON.stringify({ extends: resolve('tsconfig.json'), compilerOptions, include: ['*.ts'], exclude: [] }),
  );
  const { stdout, status } = spawnSync(
    process.execPath,
    [resolve('node_modules/typescript/bin/tsc'), '-p', folder],
    { encoding: 'utf8' },
  );
  return status === 0 ? '' : stdout || 'tsc did not run.';
}
