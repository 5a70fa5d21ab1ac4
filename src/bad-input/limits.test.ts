import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { expect, test } from 'vitest';
import { builtCli } from '../cli/testing/built-cli.ts';
import { CUT_SHORT, DOUBLING, DOUBLING_SCENES, NESTED, UNREADABLE } from './testing/bad-files.ts';

const { path, write, start, run } = builtCli();

const EDIT = ['--port', '0', '--no-open'];
const CONVERT = ['convert', '-o', 'kept.json'];
const COMMANDS = [['check'], CONVERT, ['run'], ['test']];

/** Every command reads in the same way, and each start is slow, so only one format goes through them all. */
const isThorough = (name: string) => name.endsWith('.xml');

async function expectRefusal(command: string[], names: string[], says: RegExp) {
  await write({ 'kept.json': 'kept' });
  const { code, out, err } = await run(...command, ...names);
  const said = out + err;
  expect({ code, said }).toEqual({ code: 1, said: expect.stringMatching(says) });
  expect(said).toMatch(/^\S+\.\w+(:\d+)?: error: /m);
  expect(said).not.toMatch(/^\s+at |call stack/m);
  expect(await readFile(path('kept.json'), 'utf8')).toBe('kept');
}

test.each([...NESTED, ...UNREADABLE])('$name is refused', async ({ name, content, says }) => {
  await write({ [name]: content });
  for (const command of isThorough(name) ? [...COMMANDS, EDIT] : [CONVERT])
    await expectRefusal(command, [name], says);
});

test.each([...CUT_SHORT, ...DOUBLING])('$name does not run', async ({ name, content, says }) => {
  await write({ [name]: content });
  for (const command of isThorough(name) ? COMMANDS : [CONVERT]) await expectRefusal(command, [name], says);
  // The editor opens them, to be mended, and says the same.
  const [told] = await once(start(...EDIT, name).stderr, 'data');
  expect(String(told)).toMatch(says);
});

test('40 scenes that each use the next twice do not run', async () => {
  await write({ ...DOUBLING_SCENES, 'project.godot': '' });
  await expectRefusal(['run'], Object.keys(DOUBLING_SCENES), /60,000 nodes/);
});
