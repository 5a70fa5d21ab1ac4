import { spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const GODOT = process.env.GODOT_PATH || 'godot';

export function godot(args: string[]) {
  const { error, status, stdout, stderr } = spawnSync(GODOT, args, {
    encoding: 'utf8',
    timeout: 240_000,
    maxBuffer: 1 << 28,
  });
  if (error) throw new Error(`Godot 4 must be on PATH as "godot", or named by GODOT_PATH. ${error.message}`);
  if (status !== 0) throw new Error(`Godot exited with ${status}.\n${stdout}\n${stderr}`);
  return stderr;
}

/** Imports a copy of the project, so that Godot's caches stay out of the checkout. Gives its clean-up. */
export default function stageProject() {
  const folder = mkdtempSync(join(tmpdir(), 'tickwood-godot-'));
  cpSync(fileURLToPath(new URL('../..', import.meta.url)), folder, { recursive: true });
  process.env.TICKWOOD_GODOT_PROJECT = folder;
  godot(['--headless', '--path', folder, '--import']);
  return () => rmSync(folder, { recursive: true });
}

/** The arguments that run one of this folder's scripts in the staged project. */
export function scriptArguments(script: string, ...args: string[]) {
  const project = process.env.TICKWOOD_GODOT_PROJECT!;
  return ['--headless', '--path', project, '-s', `res://test/testing/${script}.gd`, '--', ...args];
}

export function scratchFile(name: string, content: string | Uint8Array) {
  const path = join(mkdtempSync(join(process.env.TICKWOOD_GODOT_PROJECT!, '.scratch-')), name);
  writeFileSync(path, content);
  return path;
}

/** Hands the cases to a script that extends cases.gd, all in one process. `errors` is what Godot printed as such. */
export function answerCases(script: string, cases: unknown[]) {
  const [input, output] = [scratchFile('in.json', JSON.stringify(cases)), scratchFile('out.json', '')];
  const errors = godot(['--fixed-fps', '60', ...scriptArguments(script, input, output)]);
  if (/SCRIPT ERROR|leaked|still in use/.test(errors)) throw new Error(errors.slice(0, 4000));
  return { answers: JSON.parse(readFileSync(output, 'utf8')), errors };
}
