// What the server spends on a page that only polls it, and how soon that page hears of a change.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { setTimeout as wait } from 'node:timers/promises';
import { FileSet, tagOf } from '../src/cli/file-set.ts';
import { ServedFolder } from '../src/cli/served-folder.ts';
import type { Figure } from './report.ts';

const TREES = 1000;
const FILES = 50_000;
const POLLS = 8;

const xml = (name: string, before = ''): string =>
  `<root BTCPP_format="4">${before}<BehaviorTree ID="${name}"><Sequence>${'<AlwaysSuccess/>'.repeat(20)}</Sequence></BehaviorTree></root>\n`;

function write(path: string, text: string): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}

/** Processor time a poll, at the page's one poll a second. */
async function idleMs(poll: () => Promise<unknown>): Promise<number> {
  // Files that were just written are read once more.
  await wait(2100);
  await poll();
  const began = process.cpuUsage();
  for (let round = 0; round < POLLS; round++) await wait(1000).then(poll);
  const { user, system } = process.cpuUsage(began);
  return (user + system) / 1000 / POLLS;
}

async function timeMs(act: () => Promise<unknown>): Promise<number> {
  const began = performance.now();
  await act();
  return performance.now() - began;
}

async function withIncludes(folder: string): Promise<Figure[]> {
  const names = Array.from({ length: TREES }, (_, position) => `T${position}`);
  for (const name of names) write(join(folder, `${name}.xml`), xml(name));
  write(join(folder, 'main.xml'), xml('Main', names.map((name) => `<include path="${name}.xml"/>`).join('')));
  const files = new FileSet([join(folder, 'main.xml')]);
  const value = await idleMs(async () => tagOf(await files.read()));
  return [{ what: 'idle, 1,000 includes: a second', value, unit: ' ms', target: { atMost: 20 } }];
}

async function withRepository(folder: string): Promise<Figure[]> {
  // Twenty files to a folder, and one file in ten has to be read to know that it holds no tree.
  for (let file = 0; file < FILES; file++) {
    const stem = join(folder, `part${Math.floor(file / 1000)}/dir${Math.floor(file / 20)}/f${file}`);
    if (file % (FILES / TREES) === 0) write(`${stem}.xml`, xml(`T${file}`));
    else write(file % 10 === 1 ? `${stem}.txt` : `${stem}.cs`, 'notes\n');
  }
  await wait(2100);
  const served = new ServedFolder(folder);
  const first = await timeMs(() => served.list());
  const checked = await timeMs(async () => {
    while ((await served.list()).projects.some(({ problems }) => !problems));
  });
  const { paths } = await served.project(undefined);
  const poll = async (): Promise<string> => tagOf(await (await served.project(paths)).read());
  const [idle, listing] = [await idleMs(poll), await idleMs(async () => JSON.stringify(await served.list()))];
  write(join(folder, 'part7/new.xml'), xml('New'));
  const added = await timeMs(() => served.list());
  return [
    { what: '50,000 files, 1,000 projects: the first list', value: first, unit: ' ms' },
    { what: 'then the problems of them all', value: checked, unit: ' ms' },
    { what: 'idle: a second', value: idle, unit: ' ms', target: { atMost: 20 } },
    { what: 'with the list on show: a second', value: listing, unit: ' ms' },
    { what: 'the list, after a project is added', value: added, unit: ' ms', target: { atMost: 2000 } },
  ];
}

export async function measure(): Promise<Figure[]> {
  const folder = mkdtempSync(join(tmpdir(), 'tickwood-bench-'));
  try {
    return [...(await withIncludes(join(folder, 'one'))), ...(await withRepository(join(folder, 'many')))];
  } finally {
    rmSync(folder, { recursive: true });
  }
}
