import { gzipSync } from 'node:zlib';
import type { Browser, Response } from '@playwright/test';
import { Tab } from './tab.ts';

/** The gzipped bytes of the code that a first visit fetches until the example is shown and the network is quiet. */
export async function firstLoadBytes(browser: Browser, address: string): Promise<number> {
  const { page } = await Tab.open(browser);
  const scripts = new Map<string, Response>();
  page.on('response', (response) => {
    if (/\.(js|wasm)$/.test(response.url())) scripts.set(response.url(), response);
  });
  await page.goto(address);
  await page.locator('.card[data-status]').first().waitFor();
  await page.waitForLoadState('networkidle');
  const bodies = await Promise.all([...scripts.values()].map((response) => response.body()));
  await page.close();
  return bodies.reduce((sum, body) => sum + gzipSync(body).length, 0);
}
