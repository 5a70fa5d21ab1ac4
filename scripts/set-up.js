// Installs whatever is missing: the packages and, with --browser, Chromium.
import { installChromium } from './chromium.js';
import { installPackages } from './packages.js';

installPackages();
if (process.argv.includes('--browser')) installChromium();
