import { defineConfig } from '@playwright/test';
import { REFERENCE } from './reference/folder.ts';
import { findChromium } from './scripts/chromium.js';

const port = Number(process.env.TICKWOOD_TEST_PORT ?? 7520);
const baseURL = `http://127.0.0.1:${port}/`;

/** The longest journeys, which `npm test` leaves to `npm run test:slow`. */
const SLOW = /(access|bad-input|focus|offline|picture|saving|scale|storage|walk|world)\.spec\.ts$/;

export default defineConfig({
  testMatch: '*.spec.ts',
  projects: [
    { name: 'e2e', testDir: 'e2e', testIgnore: SLOW },
    { name: 'slow', testDir: 'e2e', testMatch: SLOW },
    { name: 'reference', testDir: 'reference', testIgnore: REFERENCE ? [] : '*' },
  ],
  workers: 2,
  retries: 0,
  fullyParallel: true,
  forbidOnly: true,
  timeout: 60_000,
  expect: { timeout: 10_000 },
  reporter: 'list',
  use: {
    baseURL,
    actionTimeout: 10_000,
    viewport: { width: 1366, height: 768 },
    serviceWorkers: 'block',
    screenshot: 'only-on-failure',
    launchOptions: { executablePath: findChromium(), args: ['--disable-quic'] },
  },
  // Builds first if the source has changed, then serves through the built CLI.
  webServer: { command: `node scripts/start.js --port ${port} --no-open`, url: baseURL, timeout: 180_000 },
});
