import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { type Rolldown, build } from 'vite';
import { expect, test } from 'vitest';
import { coreNodes } from '../dialects/core/node-set.ts';
import { ENTRIES, gameFolder } from './testing/type-check.ts';

test('the library adds at most 25 kB to a game, and no package but the expression parser', async () => {
  const root = gameFolder({ 'game.js': "import * as all from 'tickwood'; globalThis.all = all;" });
  const { output } = (await build({
    root,
    configFile: false,
    logLevel: 'silent',
    resolve: { alias: ENTRIES },
    build: { write: false, rolldownOptions: { input: join(root, 'game.js') } },
  })) as Rolldown.RolldownOutput;
  const [{ code, moduleIds }] = output;
  expect(output).toHaveLength(1);
  expect(moduleIds.flatMap((id) => /node_modules\/([^/]+)/.exec(id)?.[1] ?? [])).toEqual(['jsep']);
  expect(moduleIds.filter((id) => /\/src\/(simulation|live|library\/live)\//.test(id))).toEqual([]);
  expect(code).not.toContain(coreNodes.nodeTypes.get('holdKey')!.description);
  expect(gzipSync(code).length).toBeLessThanOrEqual(25_000);
});
