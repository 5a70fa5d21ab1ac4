import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { newCompanionPath, readProjectFiles } from './companion.ts';
import { examine, needingCompanions } from './report.ts';

test.each([
  ['too new', '{"format": "tickwood", "version": 99, "scripts": ["a.txt"]}', 'unusable-companion'],
  ['in a merge conflict', '<<<<<<< HEAD\n{"scripts": ["a.txt"]}', 'unusable-companion'],
  ['empty', '', 'unusable-companion'],
  ['not text', Buffer.from([0x7b, 0xff, 0xc3, 0]), 'unopened-file'],
])('a companion that is %s gives a warning, and a new one gets another name', async (_, content, code) => {
  const folder = await mkdtemp(join(tmpdir(), 'tickwood-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  const script = join(folder, 'a.txt');
  await writeFile(script, 'tree("Root")\n\tGo\n');
  await writeFile(join(folder, 'a.tickwood.json'), content);
  expect((await examine([script])).findings).toMatchObject([{ severity: 'warning', code }]);
  if (code === 'unusable-companion')
    expect((await examine([script])).findings.map(needingCompanions)).toMatchObject([{ severity: 'error' }]);
  const { files } = await readProjectFiles([script]);
  expect(await newCompanionPath(files)).toBe(join(folder, 'a.companion.tickwood.json'));
});
