// Installs the package outside the checkout, from `npm pack` and from a git address, and uses it there.
import assert from 'node:assert/strict';
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { pathToFileURL } from 'node:url';
import { WebSocket } from 'ws';
import { ROOT } from './shell.js';

const GAME = `
import { type Agent, Status, compile } from 'tickwood';
import { type Connection, connect } from 'tickwood/live';

export function play(project: string, port: number): [boolean, Connection] {
  const program = compile<{ hp: number }>(project, { IsAlive: (orc) => orc.hp > 0 });
  const agent: Agent<{ hp: number }> = program.spawn({ hp: 3 }, { name: 'Orc' });
  const connection = connect(program, { name: 'Arena', port });
  // @ts-expect-error -- shows that the types were found
  agent.actor.mana;
  return [agent.tick() === Status.Succeeded, connection];
}
`;
/** It never closes the link, and must still end once its input does. */
const MAIN = `
import { readFileSync } from 'node:fs';
import { play } from './game.js';

const [succeeded] = play(readFileSync('orc.tickwood.json', 'utf8'), Number(process.argv[2]));
process.exitCode = succeeded ? 0 : 1;
process.stdin.resume();
`;
const PROJECT = {
  format: 'tickwood',
  version: 1,
  dialect: 'core',
  trees: [{ name: 'Root', root: { type: 'task', name: 'IsAlive' } }],
};

/** As in a user's own shell, without what `npm run` says of this checkout. */
const env = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^(npm_(package_|lifecycle_|command|config_local_prefix)|INIT_CWD)/.test(name),
  ),
);

/**
 * @param {string} cwd
 * @param {string} program
 * @param {string[]} args
 * @returns {string}
 */
function run(cwd, program, ...args) {
  console.log(`> ${program} ${args.join(' ')}`);
  return execFileSync(program, args, { cwd, env, encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] });
}

/**
 * Makes a repository of the checkout as it stands, uncommitted work included.
 * @param {string} folder
 * @returns {void}
 */
function copyCheckout(folder) {
  const files = run(ROOT, 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard').split('\0');
  for (const file of files) {
    if (file && file !== 'node_modules' && existsSync(join(ROOT, file)))
      cpSync(join(ROOT, file), join(folder, file));
  }
  run(folder, 'git', 'init', '--quiet');
  run(folder, 'git', 'add', '.');
  run(
    folder,
    'git',
    '-c',
    'user.name=Test',
    '-c',
    'user.email=test@example.invalid',
    'commit',
    '-qm',
    'Copy',
  );
}

/**
 * @param {string} cwd
 * @param {URL} address
 * @returns {Promise<void>}
 */
async function playGame(cwd, address) {
  const signal = AbortSignal.timeout(120_000);
  const editor = new WebSocket(`ws://${address.host}/live/editor`, { origin: address.origin });
  const game = spawn(process.execPath, ['main.js', address.port], {
    cwd,
    env,
    stdio: ['pipe', 'inherit', 'inherit'],
  });
  const exit = once(game, 'exit', { signal });
  editor.on('message', (/** @type {Buffer} */ data) => {
    if (data.includes('"Orc"')) game.stdin.end();
  });
  try {
    assert.deepEqual(await exit, [0, null]);
    assert.ok(game.stdin.writableEnded, "The editor never heard of the game's agent.");
  } finally {
    game.kill();
    editor.terminate();
  }
}

/**
 * Asks for a robot without `zeromq`, does as the error says, and asks again.
 * @param {string} cwd
 * @param {string} cli
 * @returns {Promise<void>}
 */
async function addZeromq(cwd, cli) {
  const robot = createServer((socket) => socket.destroy()).listen(0, '127.0.0.1');
  await once(robot, 'listening');
  const args = ['--port', '0', '--no-open', '--robot', `127.0.0.1:${robot.address().port}`];
  const { status, stderr } = spawnSync(cli, args, { cwd, env, encoding: 'utf8', timeout: 120_000 });
  assert.equal(status, 1);
  assert.match(stderr, /Run "npm install --save-dev zeromq" in /);
  run(cwd, 'npm', 'install', '--no-audit', '--no-fund', '--save-dev', 'zeromq');
  const server = spawn(cli, args, { cwd, env, stdio: ['ignore', 'ignore', 'inherit'] });
  try {
    await once(robot, 'connection', { signal: AbortSignal.timeout(120_000) });
  } finally {
    server.kill();
    robot.close();
  }
}

/**
 * @param {string} cwd
 * @param {string} source What to hand to `npm install`.
 * @returns {Promise<void>}
 */
async function usePackage(cwd, source) {
  mkdirSync(cwd);
  const files = {
    'package.json': '{"private": true, "type": "module"}',
    'orc.tickwood.json': JSON.stringify(PROJECT),
    'game.ts': GAME,
    'main.js': MAIN,
  };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(cwd, name), text);
  run(cwd, 'npm', 'install', '--no-audit', '--no-fund', source);
  const installed = readdirSync(join(cwd, 'node_modules')).filter((name) => !name.startsWith('.'));
  assert.deepEqual(installed, ['tickwood']);

  const cli = join(cwd, 'node_modules/.bin/tickwood');
  assert.equal(JSON.parse(run(cwd, cli, 'check', 'orc.tickwood.json', '--json')).nodes, 1);
  run(cwd, join(ROOT, 'node_modules/.bin/tsc'), '--strict', '--module', 'nodenext', 'game.ts');

  const server = spawn(cli, ['--port', '0', '--no-open'], { cwd, env, stdio: ['ignore', 'pipe', 'inherit'] });
  try {
    const [line] = await once(createInterface(server.stdout), 'line', {
      signal: AbortSignal.timeout(120_000),
    });
    const address = new URL(/http:\S+/.exec(line)[0]);
    const page = await (await fetch(address)).text();
    const script = await fetch(new URL(/<script[^>]* src="([^"]+)"/.exec(page)[1], address));
    assert.match(script.headers.get('content-type'), /javascript/);
    await script.arrayBuffer();
    await playGame(cwd, address);
  } finally {
    server.kill();
  }
}

const scratch = mkdtempSync(join(tmpdir(), 'tickwood-package-'));
try {
  const checkout = join(scratch, 'checkout');
  copyCheckout(checkout);
  const tarball = run(checkout, 'npm', 'pack', '--silent').trim().split('\n').at(-1);
  await usePackage(join(scratch, 'from-pack'), join(checkout, tarball));
  await addZeromq(join(scratch, 'from-pack'), join(scratch, 'from-pack/node_modules/.bin/tickwood'));
  await usePackage(join(scratch, 'from-git'), `git+${pathToFileURL(checkout).href}`);
  console.log('The package works, from npm pack and from git.');
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
