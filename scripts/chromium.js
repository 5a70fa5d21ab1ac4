import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { delimiter, join } from 'node:path';
import { attempt, stop } from './shell.js';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome.exe'];

/**
 * The browser for the tests: the CHROMIUM_PATH setting, one on PATH, or Playwright's own download.
 * @returns {string | undefined}
 */
export function findChromium() {
  const setting = process.env.CHROMIUM_PATH;
  if (setting) return existsSync(setting) ? setting : stop(`CHROMIUM_PATH names no file: ${setting}`);
  const folders = (process.env.PATH ?? '').split(delimiter).filter(Boolean);
  const onPath = NAMES.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  if (onPath) return onPath;
  // Not imported at the top: this file is loaded before the packages are installed.
  const downloaded = createRequire(import.meta.url)('@playwright/test').chromium.executablePath();
  return existsSync(downloaded) ? downloaded : undefined;
}

/** @returns {boolean} */
function isRootOnDebian() {
  const release = existsSync('/etc/os-release') ? readFileSync('/etc/os-release', 'utf8') : '';
  return /^ID=debian$/m.test(release) && process.getuid?.() === 0;
}

/**
 * Gets a Chromium if there is none: Debian's package where that can be installed, or else Playwright's.
 * @returns {void}
 */
export function installChromium() {
  if (findChromium()) return;
  const apt = 'DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=120';
  attempt(
    isRootOnDebian()
      ? `${apt} update; ${apt} install -y --no-install-recommends chromium fonts-dejavu-core`
      : 'npx playwright install --no-shell chromium',
  );
  if (!findChromium())
    stop('The browser tests need Chromium. Install it, or set CHROMIUM_PATH to its program.');
}
