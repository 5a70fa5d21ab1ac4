// npm runs this when it packs, links or installs the package from git, which need a build, and also
// after installing the checkout's own dependencies, which does not.
import { relative } from 'node:path';
import { ROOT, attempt, stop } from './shell.js';

const {
  npm_command: command = '',
  npm_config_global: global,
  npm_config_local_prefix: project,
} = process.env;
const inCheckout = project !== undefined && relative(project, ROOT) === '' && global !== 'true';
const isWanted = !inCheckout || ['pack', 'publish', 'link', 'run', 'run-script'].includes(command);
if (isWanted && !attempt('npm run build')) stop('The build failed: see the messages above.');
