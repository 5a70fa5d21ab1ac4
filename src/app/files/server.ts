// The page's side of `tickwood FILE…`.
import type { FolderList } from '../../files/folder-list.ts';
import { type Backup, CHANGED_ON_DISK, type ServedFiles, isSamePaths } from '../../files/served.ts';
import type { TextFile } from '../../model/text-file.ts';
import { type Server, ServerGone } from '../session/saving/ports.ts';

/** Browsers refuse a larger request that is to outlive its page. */
const KEEPALIVE_BYTES = 64 * 1024;

const tags = new WeakMap<ServedFiles, string>();
let latest: ServedFiles | undefined;

export function hasServedFiles(): boolean {
  return document.querySelector('meta[name=tickwood-server][content=files]') !== null;
}

/** `expected` is an HTTP error status that is returned instead of thrown. */
export async function ask(path: string, request: RequestInit, expected?: number): Promise<Response> {
  const response = await fetch(`api/${path}`, request).catch((cause: unknown) => {
    throw new ServerGone('The tickwood command is no longer running, so the files cannot be reached.', {
      cause,
    });
  });
  if (response.ok || response.status === expected) return response;
  const { error } = (await response.json().catch(() => ({}))) as { error?: string };
  throw new Error(error ?? `The files cannot be reached: ${response.statusText}.`);
}

function put(body: unknown, headers: Record<string, string> = {}): RequestInit {
  return {
    method: 'PUT',
    headers: { 'Content-Type': 'application/json', ...headers },
    body: JSON.stringify(body),
  };
}

/** The address of a request about one of a folder's projects. A command that serves no folder ignores the choice. */
function ofProject(route: string, paths: string | undefined): string {
  return paths === undefined || paths.includes('\n') ? route : `${route}?${new URLSearchParams({ paths })}`;
}

/** The files of the project with those paths, as git's last commit has them. */
export async function readCommitted(paths: string): Promise<readonly TextFile[]> {
  const committed = (await (await ask(ofProject('commit', paths), {})).json()) as ServedFiles;
  if (isSamePaths(committed.paths, paths)) return committed.files;
  throw new Error('The tickwood command no longer serves this project’s files.');
}

export const SERVER: Server = {
  async read(paths) {
    const known = latest;
    const response = await ask(
      ofProject('files', paths),
      { headers: known ? { 'If-None-Match': tags.get(known)! } : {} },
      304,
    );
    if (known && !response.ok) return known;
    const served = (await response.json()) as ServedFiles;
    tags.set(served, response.headers.get('ETag') ?? '');
    return (latest = served);
  },
  write: async (writes, seen) =>
    (await ask(ofProject('files', seen.paths), put(writes, { 'If-Match': tags.get(seen)! }), CHANGED_ON_DISK))
      .ok,
  list: async () => (await (await ask('projects', {})).json()) as FolderList,
  backups: async () => (await (await ask('backups', {})).json()) as Backup[],
  async backUp(backup, isClosing) {
    const request = put(backup);
    // A larger request can finish only while the browser asks the user whether to close the page.
    const keepalive = isClosing && new Blob([request.body as string]).size <= KEEPALIVE_BYTES;
    await ask('backups', { ...request, keepalive });
  },
};
