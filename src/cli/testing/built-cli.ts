import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdir, mkdtemp, realpath, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { build } from 'vite';
import { afterAll, afterEach, beforeAll, beforeEach } from 'vitest';

const ROOT = fileURLToPath(new URL('../../..', import.meta.url));

/**
 * Builds the real command, beside a two-file app and far from any node_modules, and gives each
 * test an empty folder to run it in.
 */
export function builtCli() {
  let home = '';
  let folder = '';
  let env: Record<string, string> = {};
  const started: ChildProcessWithoutNullStreams[] = [];

  const path = (name: string) => join(folder, name);
  const write = async (files: Record<string, string | Uint8Array>) => {
    for (const [name, content] of Object.entries(files)) {
      await mkdir(dirname(path(name)), { recursive: true });
      await writeFile(path(name), content);
    }
  };
  const start = (...args: string[]) => {
    const child = spawn(process.execPath, [join(home, 'cli/tickwood.js'), ...args], {
      cwd: folder,
      env: {
        ...process.env,
        GITHUB_ACTIONS: '',
        GITHUB_WORKSPACE: folder,
        TICKWOOD_DATA: join(home, 'data'),
        ...env,
      },
    });
    started.push(child);
    return child;
  };
  const run = async (...args: string[]) => {
    const child = start(...args);
    const [out, err, [code]] = await Promise.all([
      text(child.stdout),
      text(child.stderr),
      once(child, 'close'),
    ]);
    return { code, out, err };
  };

  beforeAll(async () => {
    home = folder = await realpath(await mkdtemp(join(tmpdir(), 'tickwood-')));
    const configFile = join(ROOT, 'vite.cli.config.ts');
    await build({
      root: ROOT,
      configFile,
      logLevel: 'error',
      build: { outDir: path('cli'), emptyOutDir: true },
    });
    await write({
      'package.json': '{"type": "module"}',
      'app/index.html': '<html><head><title>Editor</title></head></html>',
      'app/packed-editor.json': '{"policy": "", "loader": ""}',
      'app/assets/page.js': 'start();',
    });
  });
  beforeEach(async () => {
    folder = await mkdtemp(join(home, 'case-'));
    env = {};
  });
  afterEach(async () => {
    const running = started.splice(0).filter((child) => child.exitCode === null && child.kill());
    await Promise.all(running.map((child) => once(child, 'exit')));
  });
  afterAll(() => rm(home, { recursive: true, force: true }));

  return { path, write, start, run, setEnv: (values: typeof env) => void (env = values) };
}

export const GUARD = `tree("Root")
\t@reactiveFallback
\t\tsequence
\t\t\tHasTarget
\t\t\ttree("Fight")
\t\tPatrol

tree("Fight")
\tAttack(2, 0.5)
`;
