// What is known of a dialect before its code is loaded.
import type { TextFile } from './text-file.ts';

/**
 * `sure`: the file is plainly of this kind, so the editor opens it to be mended even if it has a mistake.
 * `maybe`: it is read only if nothing else is sure of it, and a mistake refuses it.
 */
export type Claim = 'sure' | 'maybe' | 'no';

export interface FileKind {
  /** As `tickwood check` reports it. */
  readonly id: string;
  readonly title: string;
  /** Those of files that hold trees: with the dot, the usual one first. */
  readonly extensions: readonly string[];
  /** Be sure of an empty file only if its name leaves no doubt. */
  readonly claim: (file: TextFile) => Claim;
}

export interface Manifest<Loaded> {
  readonly id: string;
  readonly title: string;
  readonly formats: readonly FileKind[];
  readonly load: () => Promise<Loaded>;
}

export function hasExtension(name: string, { extensions }: Pick<FileKind, 'extensions'>): boolean {
  return extensions.some((extension) => name.toLowerCase().endsWith(extension.toLowerCase()));
}
