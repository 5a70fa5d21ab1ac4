import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('..', import.meta.url));

/**
 * Runs a command line in the project's folder. Its output goes to standard error.
 * @param {string} command
 * @returns {boolean} Whether it succeeded.
 */
export function attempt(command) {
  console.error(`> ${command}`);
  return spawnSync(command, { cwd: ROOT, shell: true, stdio: ['inherit', 2, 2] }).status === 0;
}

/**
 * @param {string} message
 * @returns {never}
 */
export function stop(message) {
  console.error(message);
  process.exit(1);
}
