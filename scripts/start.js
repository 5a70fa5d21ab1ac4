// Builds if anything has changed since the last build, then hands its arguments to the built CLI.
import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { ROOT, attempt, stop } from './shell.js';

/** The build writes it last, so its age is that of the last complete build. */
const CLI = join(ROOT, 'dist/cli/tickwood.js');
const INPUT = /^(src|public|godot|docs|scripts|index\.html|package.*\.json|tsconfig.*\.json|vite\..*\.ts)$/;

/**
 * @param {string} path
 * @param {number} time
 * @returns {boolean}
 */
function changedSince(path, time) {
  const stats = statSync(path);
  if (stats.mtimeMs > time) return true;
  return stats.isDirectory() && readdirSync(path).some((name) => changedSince(join(path, name), time));
}

const builtAt = existsSync(CLI) && existsSync(join(ROOT, 'dist/app/index.html')) ? statSync(CLI).mtimeMs : -1;
const stale = readdirSync(ROOT).some((name) => INPUT.test(name) && changedSince(join(ROOT, name), builtAt));
if (stale && !attempt('npm run build')) stop('The build failed: see the messages above.');

// npm moves to the project's folder, but the user's file names are relative to where they typed them.
if (process.env.npm_lifecycle_event === 'start') process.chdir(process.env.INIT_CWD ?? '.');
await import(pathToFileURL(CLI).href);
