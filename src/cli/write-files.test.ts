import * as fs from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { writeTextFiles } from './write-files.ts';

// The tests may run as root, who can write to any file.
vi.mock('node:fs/promises', async (original) => {
  const real = await original<typeof fs>();
  return { ...real, access: vi.fn(real.access) };
});

let folder = '';
const path = (name: string) => join(folder, name);
const save = (...names: string[]) => writeTextFiles(names.map((name) => ({ name: path(name), text: 'new' })));

async function contents() {
  const names = (await fs.readdir(folder)).toSorted();
  const texts = await Promise.all(names.map((name) => fs.readFile(path(name), 'utf8').catch(() => null)));
  return Object.fromEntries(names.map((name, at) => [name, texts[at]]));
}

beforeEach(async () => {
  folder = await fs.mkdtemp(join(tmpdir(), 'tickwood-'));
  for (const name of ['a', 'b']) await fs.writeFile(path(name), 'old');
});
afterEach(() => fs.rm(folder, { recursive: true }));

test('writes every file, and leaves nothing else', async () => {
  await save('a', 'c', 'b');
  expect(await contents()).toEqual({ a: 'new', b: 'new', c: 'new' });
});

test.skipIf(process.platform === 'win32')('keeps modes and symbolic links', async () => {
  await fs.chmod(path('a'), 0o660);
  await fs.symlink('a', path('to-a'));
  await fs.symlink('c', path('to-c'));
  await save('to-a', 'to-c');
  expect(await contents()).toEqual({ a: 'new', b: 'old', c: 'new', 'to-a': 'new', 'to-c': 'new' });
  expect((await fs.stat(path('a'))).mode & 0o777).toBe(0o660);
});

test('a file that cannot be prepared leaves all as they were', async () => {
  await expect(save('a', 'c', 'b/inside')).rejects.toMatchObject({ place: { file: path('b/inside') } });
  expect(await contents()).toEqual({ a: 'old', b: 'old' });
});

test('a read-only file leaves all as they were', async () => {
  vi.mocked(fs.access).mockResolvedValueOnce().mockRejectedValueOnce(new Error('permission denied'));
  await expect(save('a', 'b')).rejects.toThrow('cannot be written: permission denied');
  expect(await contents()).toEqual({ a: 'old', b: 'old' });
});

test('a file that cannot be replaced puts back those before it', async () => {
  await fs.mkdir(path('folder'));
  await expect(save('a', 'c', 'b', 'folder')).rejects.toMatchObject({ place: { file: path('folder') } });
  expect(await contents()).toEqual({ a: 'old', b: 'old', folder: null });
});
