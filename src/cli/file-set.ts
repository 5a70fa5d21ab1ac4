import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { fileNamed, isSameContent } from '../files/file-list.ts';
import { CHANGED_ON_DISK, type ServedFiles, type Writes } from '../files/served.ts';
import { memoByIdentity } from '../model/memo.ts';
import type { Overrides } from '../model/overrides.ts';
import { newCompanionPath, readProjectFiles } from './companion.ts';
import { type Expanded, expandFolders } from './folders.ts';
import { HttpError } from './http-error.ts';
import { liesIn } from './named-files.ts';
import { Stamp } from './stamps.ts';
import { writeTextFiles } from './write-files.ts';

/** A file has its path in the folder where it was found. Otherwise it keeps its folder only where another has the same name. */
function servedName(path: string, paths: readonly string[], folder: string | undefined): string {
  if (folder !== undefined) return relative(folder, path).replaceAll(sep, '/');
  const isShared = paths.some((other) => other !== path && basename(other) === basename(path));
  return isShared ? path : basename(path);
}

/** Changes with the files' paths and with their content. */
export const tagOf = memoByIdentity(
  (served: ServedFiles): string => `"${createHash('sha256').update(JSON.stringify(served)).digest('hex')}"`,
);

/** Stamps miss a few changes, such as a missing script that turns up elsewhere. Reading for those gets this share of the time. */
const REREADING_SHARE = 0.002;

interface Survey {
  readonly served: ServedFiles;
  readonly pathOf: ReadonlyMap<string, string>;
  /** Files that others name, from outside the folders of those given. */
  readonly readOnly: ReadonlySet<string>;
  /** Of the files, of those that were named in vain, and of their folders. */
  readonly stamps: readonly Stamp[];
  readonly expiry: number;
}

/** Where a project was found, and its paths as in `ServedFiles`. */
interface InFolder {
  readonly folder: string;
  readonly paths: string;
}

let queue: Promise<unknown> = Promise.resolve();

/** No reader sees half of a save, and no two saves both pass the check, even from two projects that share a file. */
function inTurn<Result>(task: () => Promise<Result>): Promise<Result> {
  const result = queue.then(task);
  queue = result.catch(() => undefined);
  return result;
}

/** The files that the command was given or found, their companion, and those that they name. The page can name no other. */
export class FileSet {
  /** As in `ServedFiles`. */
  readonly paths: string;
  readonly #given: readonly string[];
  readonly #folder: string | undefined;
  readonly #overrides: Overrides | undefined;
  /** A folder is searched only once, since the page asks for the files again and again. */
  #expanded: Expanded | undefined;
  #latest: Survey | undefined;

  constructor(paths: readonly string[], overrides?: Overrides, found?: InFolder) {
    this.#folder = found?.folder;
    this.#overrides = overrides;
    this.#given = paths;
    this.paths = found?.paths ?? paths.map((path) => resolve(path)).join('\n');
  }

  read(): Promise<ServedFiles> {
    return inTurn(async () => (await this.#current()).served);
  }

  /** The path of each file, by the name that the page knows it by. A companion that is yet to be made is included. */
  pathsByName(): Promise<ReadonlyMap<string, string>> {
    return inTurn(async () => (await this.#current()).pathOf);
  }

  /** Reads and checks every file, whatever its times say, before it writes the first. */
  write(writes: Writes, tag?: string): Promise<void> {
    return inTurn(async () => {
      const { served, pathOf, readOnly } = await this.#survey();
      // Identical files in another folder would pass the content check, so the tag is compared too.
      if (tag !== undefined && tag !== tagOf(served))
        throw new HttpError(CHANGED_ON_DISK, 'These are not the files that the page last read.');
      const targets = writes.map(({ file, was }) => {
        const path = pathOf.get(file.name);
        if (path === undefined)
          throw new HttpError(403, `${file.name} is not one of the files that Tickwood was given.`);
        if (readOnly.has(path))
          throw new HttpError(
            403,
            `${path} lies outside the folders of the files that Tickwood was given. To save it, name it in the command too.`,
          );
        if (!isSameContent(fileNamed(served.files, file.name), was)) {
          throw new HttpError(CHANGED_ON_DISK, `${file.name} has changed on disk.`);
        }
        return { ...file, name: path };
      });
      await writeTextFiles(targets);
    });
  }

  async #expand(): Promise<Expanded> {
    if (this.#folder === undefined) return (this.#expanded ??= await expandFolders(this.#given));
    // A project of a folder goes on without any file but its first.
    const paths = this.#given.filter((path, position) => position === 0 || existsSync(path));
    return { paths, folders: [this.#folder], unopened: [] };
  }

  async #current(): Promise<Survey> {
    const latest = this.#latest;
    const holds = latest && Date.now() < latest.expiry && !latest.stamps.some((stamp) => stamp.isStale());
    return holds ? latest : this.#survey();
  }

  async #survey(): Promise<Survey> {
    const began = Date.now();
    this.#latest = undefined;
    const expanded = await this.#expand();
    const folder = this.#folder;
    const folders = folder ? [folder] : [...new Set(expanded.paths.map((path) => dirname(path)))];
    const { files, named, unopened } = await readProjectFiles(folder ? [folder] : this.#given, expanded);
    const readOnly = new Set<string>();
    for (const { name } of named) {
      const isBeside = await Promise.all(folders.map((other) => liesIn(name, other)));
      if (!isBeside.includes(true)) readOnly.add(name);
    }
    const companion = await newCompanionPath(files);
    const paths = [...files.map(({ name }) => name), ...(companion ? [companion] : [])];
    const watched = [
      ...this.#given,
      ...paths,
      ...unopened.map(({ file, path }) => join(dirname(file), path)),
    ];
    const stamped = new Set(watched.flatMap((path) => [path, dirname(path)]));
    return (this.#latest = {
      stamps: [...stamped].map((path) => new Stamp(path, began)),
      expiry: began + (Date.now() - began) / REREADING_SHARE,
      served: {
        paths: this.paths,
        folder,
        overrides: this.#overrides,
        files: files.map((file) => ({ ...file, name: servedName(file.name, paths, folder) })),
        companion: companion && servedName(companion, paths, folder),
      },
      readOnly,
      pathOf: new Map(paths.map((path) => [servedName(path, paths, folder), path])),
    });
  }
}
