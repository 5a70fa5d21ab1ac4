// Tells whether files or folders have changed, without reading them. Unlike a watcher, it works on network drives.
import type { Stats } from 'node:fs';
import { statsOf } from './files.ts';

/** The coarsest times that a file system keeps are FAT's. */
const GRAIN_MS = 2000;

function markOf(stats: Stats | undefined): string {
  return stats ? `${stats.ino} ${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}` : '';
}

/** What the file system said of a path when it was read. The path need not exist. */
export class Stamp {
  readonly #path: string;
  readonly #mark: string;
  /** What changed just before it was read may change again with the same times, so it is read once more. */
  readonly #expiry: number;

  /** `readAt` is when reading began. */
  constructor(path: string, readAt: number = Date.now()) {
    const [stats, now] = [statsOf(path), Date.now()];
    const isRecent = stats && stats.ctimeMs > readAt - GRAIN_MS && stats.ctimeMs < now + GRAIN_MS;
    this.#path = path;
    this.#mark = markOf(stats);
    this.#expiry = isRecent ? stats.ctimeMs + GRAIN_MS : Infinity;
  }

  isStale(): boolean {
    return Date.now() > this.#expiry || markOf(statsOf(this.#path)) !== this.#mark;
  }
}
