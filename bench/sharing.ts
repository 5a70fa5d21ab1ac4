// Exporting a web page and opening it from the disk, by the wall clock.
import { mkdtemp, rm, stat } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Browser } from '@playwright/test';
import { median } from './meters.ts';
import { openFile, treeRow } from './page/editor.ts';
import { projectText } from './page/project.ts';
import { EDITOR, withSites } from './page/sites.ts';
import { Tab } from './page/tab.ts';
import { type Figure, formatNumber } from './report.ts';

const ROUNDS = 3;

async function medianTime(action: () => Promise<void>): Promise<number> {
  const times: number[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    const start = performance.now();
    await action();
    times.push(performance.now() - start);
  }
  return median(times);
}

async function measureSize(
  browser: Browser,
  address: string,
  file: string,
  nodes: number,
): Promise<Figure[]> {
  const tab = await Tab.open(browser);
  const { page } = tab;
  await page.goto(address);
  await openFile(tab, { name: 'Bench.tickwood.json', text: projectText(nodes) });
  await treeRow(tab, String(nodes)).click();
  await page.getByRole('button', { name: 'Step tick', exact: true }).click();
  const exporting = await medianTime(async () => {
    await page.keyboard.press('ControlOrMeta+K');
    await page.keyboard.insertText('web page');
    await page.keyboard.press('Enter');
    const downloading = page.waitForEvent('download');
    await page.getByRole('button', { name: 'Download web page' }).click();
    await (await downloading).saveAs(file);
  });
  await page.close();
  const opening = await medianTime(async () => {
    const reader = await browser.newPage();
    await reader.goto(pathToFileURL(file).href);
    await reader.locator('[data-tick="1"]').waitFor();
    await reader.close();
  });
  const size = `${formatNumber(nodes)} nodes`;
  return [
    { what: `The file, ${size}`, value: (await stat(file)).size / 1e6, unit: ' MB', target: { atMost: 3 } },
    { what: `Exporting, ${size}`, value: exporting, unit: ' ms' },
    { what: `Opening, ${size}`, value: opening, unit: ' ms' },
  ];
}

export async function measure(): Promise<Figure[]> {
  const folder = await mkdtemp(join(tmpdir(), 'tickwood-bench-'));
  const file = join(folder, 'Bench.html');
  return withSites([EDITOR], async (browser, [address]) => [
    ...(await measureSize(browser, address!, file, 200)),
    ...(await measureSize(browser, address!, file, 5000)),
  ]).finally(() => rm(folder, { recursive: true }));
}
