import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { build } from 'vite';
import { expect, test } from 'vitest';
import { writeTypes } from '../dialects/core/typescript.ts';
import { promisedOutput, samplesOf } from '../testing/manual.ts';
import { loadProject } from './load.ts';
import { mockEditor } from './testing/mock-editor.ts';
import { ENTRIES, gameFolder, typeErrors } from './testing/type-check.ts';

const samples = (language: string) => samplesOf('library', language);

test("the manual's samples pass the type check, and print what they say", async () => {
  const { port } = await mockEditor();
  // Not the usual port, where the reader's own editor may be.
  const game = samples('ts').replace("{ name: 'Castle' }", `{ name: 'Castle', port: ${port} }`);
  expect(game).toContain(`port: ${port}`);
  const root = gameFolder({
    'guard.tickwood.json': samples('json'),
    'guard.ts': writeTypes(loadProject(JSON.parse(samples('json')))),
    'game.ts': game,
  });
  expect(typeErrors(root)).toBe('');
  await build({
    root,
    configFile: false,
    logLevel: 'silent',
    resolve: { alias: ENTRIES },
    ssr: { noExternal: true },
    build: { ssr: 'game.ts', rolldownOptions: { output: { entryFileNames: 'game.mjs' } } },
  });
  const printed = execFileSync(process.execPath, [join(root, 'dist/game.mjs')], { encoding: 'utf8' });
  expect(printed.trim().split('\n')).toEqual(promisedOutput(game));
});
