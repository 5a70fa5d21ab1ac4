import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { type IncomingMessage, type Server, type ServerResponse, createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { basename, join } from 'node:path';
import { json } from 'node:stream/consumers';
import sirv from 'sirv';
import type * as z from 'zod/mini';
import { backupSchema, writesSchema } from '../files/served.ts';
import type { Hub } from '../live/hub.ts';
import { DEFAULT_PORT } from '../live/link.ts';
import type { LogFile } from '../live/log-file.ts';
import { LIMITS } from '../model/limits.ts';
import { describeError } from '../model/problem.ts';
import { readBackups, writeBackup } from './backups.ts';
import { FileSet, tagOf } from './file-set.ts';
import { HttpError } from './http-error.ts';
import { readLastCommit } from './last-commit.ts';
import { serveLiveLink } from './live-server.ts';
import { isOwnRequest } from './origin.ts';
import { hasCode, systemCause } from './output.ts';
import { ServedFolder } from './served-folder.ts';

const PORTS_TRIED = 100;
/** Room for a file of the largest size, what it replaces, and JSON's escapes. */
const BODY_BYTES = 4 * LIMITS.fileBytes;
const LOOPBACK = '127.0.0.1';

const HEADERS = new Map([
  ['Cache-Control', 'no-store'],
  ['Cross-Origin-Resource-Policy', 'same-origin'],
  ['X-Content-Type-Options', 'nosniff'],
  ['X-Frame-Options', 'DENY'],
]);

function send(response: ServerResponse, status: number, type: string, body: string): void {
  response.writeHead(status, { 'Content-Type': `${type}; charset=utf-8` }).end(body);
}

function refuse(response: ServerResponse, status: number, error: string): void {
  send(response, status, 'application/json', JSON.stringify({ error }));
}

/** The tag tells the page that there is a server to ask, and whether it has files. */
async function readPage(appFolder: string, hasFiles: boolean, log?: LogFile): Promise<string> {
  const page = await readFile(join(appFolder, 'index.html'), 'utf8').catch((error: unknown) => {
    throw new Error(`The editor cannot be read from ${appFolder}: ${systemCause(error)}. Run npm run build.`);
  });
  const tag = `<meta name="tickwood-server" content="${hasFiles ? 'files' : 'empty'}">`;
  const logTag = log ? `<meta name="tickwood-log" content="${encodeURIComponent(basename(log.name))}">` : '';
  return page.replace('</head>', `${tag}${logTag}</head>`);
}

async function readBody<Body>(
  request: IncomingMessage,
  schema: z.ZodMiniType<Body>,
  what: string,
): Promise<Body> {
  // Node reads no more of a body than its stated length.
  const length = Number(request.headers['content-length']);
  if (Number.isNaN(length)) throw new HttpError(411, 'The request must state its length.');
  if (length > BODY_BYTES) throw new HttpError(413, 'The files are too large to save in one go.');
  const { data } = schema.safeParse(await json(request).catch(() => undefined));
  if (!data) throw new HttpError(400, `The request is not ${what}.`);
  return data;
}

export type Served = FileSet | ServedFolder;

/** The project that a request is about. In a folder, its `paths` parameter chooses. */
function filesFor(served: Served, { url = '' }: IncomingMessage): FileSet | Promise<FileSet> {
  if (served instanceof FileSet) return served;
  return served.project(new URLSearchParams(url.split('?')[1]).get('paths') ?? undefined);
}

async function answerFiles(
  source: Served,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const files = await filesFor(source, request);
  if (request.method === 'PUT') {
    await files.write(await readBody(request, writesSchema, 'a list of files'), request.headers['if-match']);
    return void response.writeHead(204).end();
  }
  const served = await files.read();
  const tag = tagOf(served);
  response.setHeader('ETag', tag);
  if (request.headers['if-none-match'] === tag) response.writeHead(304).end();
  else send(response, 200, 'application/json', JSON.stringify(served));
}

async function answerBackups(
  served: Served,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  if (request.method !== 'PUT')
    return send(response, 200, 'application/json', JSON.stringify(await readBackups(served.paths)));
  await writeBackup(await readBody(request, backupSchema, 'a backup'));
  response.writeHead(204).end();
}

async function answerProjects(served: Served, _: IncomingMessage, response: ServerResponse): Promise<void> {
  if (served instanceof FileSet)
    throw new HttpError(404, 'The tickwood command no longer serves a folder. Run it with the folder again.');
  send(response, 200, 'application/json', JSON.stringify(await served.list()));
}

async function answerCommit(
  served: Served,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  send(
    response,
    200,
    'application/json',
    JSON.stringify(await readLastCommit(await filesFor(served, request))),
  );
}

/** The bytes from `from` up to `to`, or as many as there are. */
async function answerLog(
  log: LogFile | undefined,
  { url = '' }: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  if (!log) throw new HttpError(404, 'The tickwood command no longer serves a log.');
  const query = new URLSearchParams(url.split('?')[1]);
  const [from, to] = [Number(query.get('from')), Number(query.get('to'))];
  if (![from, to].every((place) => Number.isSafeInteger(place) && place >= 0))
    throw new HttpError(400, 'The request is not for a range of bytes.');
  const bytes = await log.read(from, to);
  response.writeHead(200, { 'Content-Type': 'application/octet-stream' }).end(bytes);
}

const API = new Map([
  ['/api/commit', answerCommit],
  ['/api/projects', answerProjects],
  ['/api/files', answerFiles],
  ['/api/backups', answerBackups],
]);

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
  served: Served,
  wantedPort: number | undefined,
  log?: LogFile,
): Promise<{ address: string; port: number; hub: Hub }> {
  const page = (): Promise<string> => readPage(appFolder, served.paths !== '', log);
  await page();
  // `dev` looks files up on each request, so that a new build needs no restart.
  const sendAsset = sirv(appFolder, { dev: true, extensions: [] });
  const answer = async (request: IncomingMessage, response: ServerResponse): Promise<void> => {
    response.setHeaders(HEADERS);
    if (!isOwnRequest(request)) return refuse(response, 403, 'Only the editor on this machine may ask.');
    const path = request.url?.split('?')[0];
    const api = API.get(path ?? '');
    const methods = api === answerFiles || api === answerBackups ? ['GET', 'HEAD', 'PUT'] : ['GET', 'HEAD'];
    if (!methods.includes(request.method ?? '')) {
      return refuse(response.setHeader('Allow', methods.join(', ')), 405, 'That method is not allowed here.');
    }
    if (path === '/' || path === '/index.html') return send(response, 200, 'text/html', await page());
    if (path === '/api/log') return answerLog(log, request, response);
    return api ? api(served, request, response) : sendAsset(request, response);
  };
  const server = createServer((request, response) => {
    answer(request, response).catch((error: unknown) =>
      refuse(response, error instanceof HttpError ? error.status : 500, describeError(error)),
    );
  });
  const hub = serveLiveLink(server);
  const port = await listen(server, wantedPort);
  return { address: `http://${LOOPBACK}:${port}/`, port, hub };
}
