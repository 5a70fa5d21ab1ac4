import { strToU8, zipSync } from 'fflate';

const PROJECT = '../../../godot/';

const FILES = import.meta.glob<string>(
  ['../../../godot/addons/tickwood/**/*.{gd,tres}', '../../../godot/addons/tickwood/LICENSE'],
  { query: '?raw', import: 'default', eager: true },
);

/** The add-on, laid out to be unpacked in a Godot project's folder. */
export function zipAddon(): Uint8Array<ArrayBuffer> {
  const entries = Object.entries(FILES).map(
    ([path, text]) => [path.slice(PROJECT.length), strToU8(text)] as const,
  );
  return new Uint8Array(zipSync(Object.fromEntries(entries)));
}
