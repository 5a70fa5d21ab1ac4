import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type Browser, chromium } from '@playwright/test';
import react from '@vitejs/plugin-react';
import { type InlineConfig, type PreviewServer, build, preview } from 'vite';
import { findChromium } from '../../scripts/chromium.js';

export const EDITOR: InlineConfig = { configFile: 'vite.config.ts' };
export const PLAIN_FLOW: InlineConfig = { configFile: false, root: 'bench/page/plain', plugins: [react()] };

/** Makes a production build in the folder, and serves it on a free port. */
async function serve(site: InlineConfig, outDir: string): Promise<PreviewServer> {
  const config: InlineConfig = {
    ...site,
    logLevel: 'error',
    build: { outDir },
    preview: { host: '127.0.0.1', port: 0 },
  };
  await build(config);
  return preview(config);
}

/** Gives `use` a browser and the address of each site, and clears them away afterwards. */
export async function withSites<Result>(
  sites: readonly InlineConfig[],
  use: (browser: Browser, addresses: string[]) => Promise<Result>,
): Promise<Result> {
  const browser = await chromium.launch({ executablePath: findChromium(), args: ['--disable-quic'] });
  const folder = await mkdtemp(join(tmpdir(), 'tickwood-bench-'));
  const servers: PreviewServer[] = [];
  try {
    for (const site of sites) servers.push(await serve(site, join(folder, String(servers.length))));
    return await use(
      browser,
      servers.map(({ resolvedUrls }) => resolvedUrls!.local[0]!),
    );
  } finally {
    await browser.close();
    for (const server of servers) await server.close();
    await rm(folder, { recursive: true });
  }
}
