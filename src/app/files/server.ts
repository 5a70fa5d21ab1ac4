// The page's side of `tickwood FILE…`.
import { create } from 'zustand';
import { CHANGED_ON_DISK, type ServedFiles, type Writes } from '../../files/served.ts';
import type { WorkingCopy } from '../storage/working-copy.ts';

const ADDRESS = 'api/files';

let latest: { readonly tag: string; readonly served: ServedFiles } | undefined;

/** Set while the server answers that it cannot read its files, as when one has been deleted. */
export const useServer = create(() => ({ hasLostFiles: false }));

export function hasServedFiles(): boolean {
  return document.querySelector('meta[name=tickwood-server][content=files]') !== null;
}

/** Whether the project's files are those that this server was given. */
export function isServed({ served }: WorkingCopy): boolean {
  return served !== undefined && served === latest?.served.paths;
}

export function companionName(copy: WorkingCopy): string | undefined {
  return isServed(copy) ? latest?.served.companion : undefined;
}

async function ask(request: RequestInit, expected: number): Promise<Response> {
  const response = await fetch(ADDRESS, request).catch((cause: unknown) => {
    throw new Error('The tickwood command is no longer running, so the files cannot be reached.', { cause });
  });
  const isAnswered = response.ok || response.status === expected;
  if (request.method !== 'PUT') useServer.setState({ hasLostFiles: !isAnswered });
  if (isAnswered) return response;
  const { error } = (await response.json().catch(() => ({}))) as { error?: string };
  throw new Error(error ?? `The files cannot be reached: ${response.statusText}.`);
}

export async function readServedFiles(): Promise<ServedFiles> {
  const response = await ask({ headers: latest ? { 'If-None-Match': latest.tag } : {} }, 304);
  if (latest && !response.ok) return latest.served;
  latest = { tag: response.headers.get('ETag') ?? '', served: (await response.json()) as ServedFiles };
  return latest.served;
}

/** Says whether it did. It writes nothing if any of the files has changed on disk. */
export async function writeServedFiles(writes: Writes): Promise<boolean> {
  const headers = { 'Content-Type': 'application/json' };
  return (await ask({ method: 'PUT', headers, body: JSON.stringify(writes) }, CHANGED_ON_DISK)).ok;
}
