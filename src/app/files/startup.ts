import type { TextFile } from '../../model/text-file.ts';
import { openTextFiles } from './open.ts';

async function fetchOk(address: string): Promise<Response> {
  const response = await fetch(address);
  if (response.ok) return response;
  const { error } = (await response.json().catch(() => ({}))) as { error?: string };
  throw new Error(error ?? `Could not load ${address}: ${response.statusText}`);
}

/** Opens the files that `tickwood FILE…` was given or, without any, an example. */
export async function openFirstProject(): Promise<void> {
  if (document.querySelector('meta[name=tickwood-server][content=files]')) {
    return openTextFiles((await (await fetchOk('api/files')).json()) as TextFile[]);
  }
  const name = 'guard.tickwood.json';
  openTextFiles([{ name, text: await (await fetchOk(`examples/${name}`)).text() }]);
}
