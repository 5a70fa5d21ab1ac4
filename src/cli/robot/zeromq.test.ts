import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { howToAdd } from './zeromq.ts';

test.for([
  ['clone', '', ['package.json'], '"npm install" in'],
  ['lib', 'node_modules/tickwood', [], 'npm install --global zeromq'],
  ['game', 'node_modules/tickwood', ['package.json'], 'npm install --save-dev zeromq'],
  [
    'game',
    'node_modules/.pnpm/tickwood@1/node_modules/tickwood',
    ['package.json', 'pnpm-lock.yaml'],
    'pnpm add',
  ],
  ['game', 'node_modules/tickwood', ['package.json', 'yarn.lock'], 'yarn add'],
  ['_npx/1f', 'node_modules/tickwood', ['package.json'], '-p zeromq'],
] as const)('says how to add zeromq for %s/%s beside %j', ([owner, inside, files, advice]) => {
  const home = mkdtempSync(join(tmpdir(), 'tickwood-'));
  onTestFinished(() => rmSync(home, { recursive: true }));
  mkdirSync(join(home, owner), { recursive: true });
  for (const file of files) writeFileSync(join(home, owner, file), '');
  expect(howToAdd(join(home, owner, inside))).toContain(advice);
});
