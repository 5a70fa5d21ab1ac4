import { readFileSync, readdirSync } from 'node:fs';
import { strFromU8, unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { zipAddon } from './addon-zip.ts';

test("the zip holds exactly the add-on's files", () => {
  const folder = new URL('../../../godot/addons/tickwood/', import.meta.url);
  const own = readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .map((path) => path.replaceAll('\\', '/'))
    .filter((path) => /\.(gd|tres)$|LICENSE/.test(path))
    .map((path) => [`addons/tickwood/${path}`, readFileSync(new URL(path, folder), 'utf8')]);
  const zipped = Object.entries(unzipSync(zipAddon())).map(([path, bytes]) => [path, strFromU8(bytes)]);
  expect(Object.fromEntries(zipped)).toEqual(Object.fromEntries(own));
  expect(zipped.map(([path]) => path)).toContain('addons/tickwood/tickwood_agent.gd');
});
