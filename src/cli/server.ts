import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { type IncomingMessage, type Server, type ServerResponse, createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { basename, join, resolve } from 'node:path';
import sirv from 'sirv';
import { describeError } from '../model/problem.ts';
import type { TextFile } from '../model/text-file.ts';
import { readTextFiles } from './files.ts';
import { hasCode, systemCause } from './output.ts';

/** Fixed, because a browser keeps its storage per port. */
export const DEFAULT_PORT = 7420;

const PORTS_TRIED = 100;
const LOOPBACK = '127.0.0.1';
const OWN_HOST = /^(127\.0\.0\.1|localhost)(:\d+)?$/i;

const HEADERS = new Map([
  ['Cache-Control', 'no-store'],
  ['Cross-Origin-Resource-Policy', 'same-origin'],
  ['X-Content-Type-Options', 'nosniff'],
  ['X-Frame-Options', 'DENY'],
]);

/** Another site's page gives itself away by its Origin or, if its name was pointed at this machine, by its Host. */
function isOwnRequest({ headers: { host = '', origin } }: IncomingMessage): boolean {
  return OWN_HOST.test(host) && (origin === undefined || origin === `http://${host}`);
}

function send(response: ServerResponse, status: number, type: string, body: string): void {
  response.writeHead(status, { 'Content-Type': `${type}; charset=utf-8` }).end(body);
}

function refuse(response: ServerResponse, status: number, error: string): void {
  send(response, status, 'application/json', JSON.stringify({ error }));
}

/** The tag tells the page that there is a server to ask, and whether it has files. */
async function readPage(appFolder: string, hasFiles: boolean): Promise<string> {
  const page = await readFile(join(appFolder, 'index.html'), 'utf8').catch((error: unknown) => {
    throw new Error(`The editor cannot be read from ${appFolder}: ${systemCause(error)}. Run npm run build.`);
  });
  const tag = `<meta name="tickwood-server" content="${hasFiles ? 'files' : 'empty'}">`;
  return page.replace('</head>', `${tag}</head>`);
}

/** A file keeps its folder in its name only where another has the same name. */
async function readServedFiles(paths: readonly string[]): Promise<(TextFile & { path: string })[]> {
  const files = await readTextFiles(paths);
  return files.map(({ name, ...content }) => {
    const shared = files.some((other) => other.name !== name && basename(other.name) === basename(name));
    return { name: shared ? name : basename(name), path: resolve(name), ...content };
  });
}

async function listen(server: Server, wanted: number | undefined): Promise<number> {
  for (let port = wanted ?? DEFAULT_PORT; ; port++) {
    try {
      await once(server.listen(port, LOOPBACK), 'listening');
      return (server.address() as AddressInfo).port;
    } catch (error) {
      if (wanted === undefined && hasCode(error, 'EADDRINUSE') && port < DEFAULT_PORT + PORTS_TRIED) continue;
      const message = `Port ${port} cannot be used: ${systemCause(error)}. Choose another with --port.`;
      throw new Error(message, { cause: error });
    }
  }
}

/** Serves the built app and the given files, to this machine only. */
export async function serveEditor(
  appFolder: string,
  paths: readonly string[],
  wantedPort: number | undefined,
): Promise<{ address: string; port: number }> {
  const page = (): Promise<string> => readPage(appFolder, paths.length > 0);
  await page();
  // `dev` looks files up on each request, so that a new build needs no restart.
  const sendAsset = sirv(appFolder, { dev: true, extensions: [] });
  const answer = async (request: IncomingMessage, response: ServerResponse): Promise<void> => {
    response.setHeaders(HEADERS);
    if (!isOwnRequest(request)) return refuse(response, 403, 'Only the editor on this machine may ask.');
    if (request.method !== 'GET' && request.method !== 'HEAD') {
      return refuse(response.setHeader('Allow', 'GET, HEAD'), 405, 'This server only reads.');
    }
    const path = request.url?.split('?')[0];
    if (path === '/' || path === '/index.html') return send(response, 200, 'text/html', await page());
    if (path !== '/api/files') return sendAsset(request, response);
    send(response, 200, 'application/json', JSON.stringify(await readServedFiles(paths)));
  };
  const server = createServer((request, response) => {
    answer(request, response).catch((error: unknown) => refuse(response, 500, describeError(error)));
  });
  const port = await listen(server, wantedPort);
  return { address: `http://${LOOPBACK}:${port}/`, port };
}
