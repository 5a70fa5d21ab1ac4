import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT, attempt, stop } from './shell.js';

/**
 * @param {string} path
 * @returns {{ version?: string, packages?: Record<string, { version: string, optional?: boolean }> }}
 */
function readManifest(path) {
  return existsSync(join(ROOT, path)) ? JSON.parse(readFileSync(join(ROOT, path), 'utf8')) : {};
}

/**
 * Installs the locked packages, unless they are all there already.
 * @returns {void}
 */
export function installPackages() {
  const locked = Object.entries(readManifest('package-lock.json').packages ?? {});
  const complete = locked.every(
    ([path, { version, optional }]) =>
      path === '' || optional || readManifest(join(path, 'package.json')).version === version,
  );
  // Without scripts, or `prepare` could start the build that is waiting for this.
  if (
    complete ||
    attempt('npm install --global=false --ignore-scripts --no-save --include=dev --no-audit --no-fund')
  )
    return;
  stop('The packages could not be installed: see the messages from npm above.');
}
