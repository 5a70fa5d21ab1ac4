import { toHex } from '@exodus/bytes/hex.js';
import type { TextFile } from '../../model/text-file.ts';
import { notifyError } from '../state/notices.ts';
import { startAutosave } from '../storage/autosave.ts';
import { type ServedFiles, resume, showStarter } from '../storage/resume.ts';
import { readDocument, showBlockers } from './open.ts';

async function fetchOk(address: string): Promise<Response> {
  const response = await fetch(address);
  if (response.ok) return response;
  const { error } = (await response.json().catch(() => ({}))) as { error?: string };
  throw new Error(error ?? `Could not load ${address}: ${response.statusText}`);
}

async function fetchServedFiles(): Promise<ServedFiles | undefined> {
  if (!document.querySelector('meta[name=tickwood-server][content=files]')) return undefined;
  const files = (await (await fetchOk('api/files')).json()) as (TextFile & { path: string })[];
  const digest = await crypto.subtle.digest('SHA-256', new TextEncoder().encode(JSON.stringify(files)));
  return {
    document: readDocument(files.map(({ path: _path, ...file }) => file)),
    served: { paths: files.map(({ path }) => path).join('\n'), digest: toHex(new Uint8Array(digest)) },
  };
}

async function showExample(): Promise<void> {
  const name = 'guard.tickwood.json';
  showStarter(readDocument([{ name, text: await (await fetchOk(`examples/${name}`)).text() }]));
}

/** Opens the project to go on with or, on a first visit, an example, and keeps it saved from then on. */
export async function openFirstProject(): Promise<void> {
  // Opening a project clears the notices, so errors wait until one is open.
  const errors: unknown[] = [];
  const keep = (error: unknown): undefined => void errors.push(error);
  const files = await fetchServedFiles().catch(keep);
  if (!(await resume(files).catch(keep))) await showExample().catch(keep);
  startAutosave(files?.served.digest);
  if (files) showBlockers();
  errors.forEach(notifyError);
}
