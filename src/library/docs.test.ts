import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'vite';
import { expect, test } from 'vitest';
import { writeTypes } from '../dialects/core/typescript.ts';
import { loadProject } from './load.ts';
import { mockEditor } from './testing/mock-editor.ts';
import { ENTRIES, gameFolder, typeErrors } from './testing/type-check.ts';

const page = readFileSync('docs/library.md', 'utf8');
const samples = (language: string) =>
  [...page.matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, 'gms'))]
    .map(([, code]) => code)
    .join('\n');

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
  expect(printed.trim().split('\n')).toEqual(
    [...game.matchAll(/\/\/ Prints: (.*)/g)].map(([, line]) => line),
  );
});
