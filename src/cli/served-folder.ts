import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { setTimeout as wait } from 'node:timers/promises';
import { loadDialects } from '../dialects/loader.ts';
import type { Found } from '../files/discover.ts';
import { type FolderList, FolderLister } from '../files/folder-list.ts';
import { nameInFolder, pathsInFolder } from '../files/served.ts';
import type { Overrides } from '../model/overrides.ts';
import type { TextFile } from '../model/text-file.ts';
import { FileSet } from './file-set.ts';
import { FolderCache } from './folder-cache.ts';
import { findProjectsIn } from './folders.ts';
import { HttpError } from './http-error.ts';
import { examineWith } from './report.ts';

/** How many of the folder's paths are looked at on each of a page's polls. The list of projects looks at all. */
const PATHS_A_POLL = 300;
/** A search that takes longer goes on behind the answer, so that a save does not wait for it. */
const PATIENCE_MS = 200;
/** Polls start searches for at most this share of the time, however busy the folder is. */
const SEARCHING_SHARE = 0.1;

/** The projects in the folder that the command was given. The page can open no file but theirs. */
export class ServedFolder {
  /** The folder's, resolved. */
  readonly paths: string;
  readonly #overrides: Overrides | undefined;
  readonly #cache: FolderCache;
  readonly #lister: FolderLister;
  /** The projects that a page has asked for, by their paths. */
  readonly #opened = new Map<string, { names: ReadonlySet<string>; files: FileSet }>();
  #searching: Promise<void> | undefined;
  /** Missing while a search runs, and after one has failed. */
  #found: Found | undefined;
  /** Stored work that has the folder's own path is tied to the files of all its games, such as Godot projects. */
  #whole: readonly TextFile[] = [];
  #restsUntil = 0;

  constructor(folder: string, overrides?: Overrides) {
    this.paths = resolve(folder);
    this.#overrides = overrides;
    this.#cache = new FolderCache(this.paths);
    this.#lister = new FolderLister(this.paths, async ({ files }) => {
      const paths = files.map(({ name }) => join(this.paths, name));
      const expanded = { paths, folders: [this.paths], unopened: [] };
      return (await examineWith([this.paths], (project) => project, { expanded })).findings;
    });
  }

  /** Throws an `InputError` if the folder cannot be searched. */
  async found(): Promise<Found> {
    await this.#refresh(Infinity);
    return this.#found!;
  }

  async list(): Promise<FolderList> {
    await this.#refresh(Infinity);
    return this.#lister.list();
  }

  /** The project with those paths or, if they are not this folder's, the first. */
  async project(paths: string | undefined): Promise<FileSet> {
    const name = nameInFolder(paths, this.paths);
    if (paths !== undefined && this.#opened.has(paths)) {
      // A folder that can no longer be searched does not keep an open project from being saved.
      if (Date.now() >= this.#restsUntil)
        await Promise.race([this.#refresh(PATHS_A_POLL).catch(() => undefined), wait(PATIENCE_MS)]);
    } else if (name === undefined || !this.#lister.find(name)) await this.#refresh(Infinity);
    if (paths === this.paths) return this.#filesOf(paths, this.#whole);
    const wanted = name ?? this.#lister.projects[0]?.name;
    if (wanted === undefined) throw new HttpError(404, `There is no behaviour tree in ${this.paths} now.`);
    return this.#filesOf(pathsInFolder(this.paths, wanted), this.#lister.find(wanted)?.files ?? []);
  }

  #filesOf(paths: string, found: readonly TextFile[]): FileSet {
    const known = this.#opened.get(paths);
    // A mistake or a deleted reference must not take a file from under its editor, so the files stay until another joins.
    if (known && found.every((file) => known.names.has(file.name))) {
      // A game goes on without its first scene.
      const [first] = known.names;
      if (found.length === 0 || existsSync(join(this.paths, first!))) return known.files;
    }
    if (found.length === 0)
      throw new HttpError(404, `This project is no longer in ${this.paths}, or cannot be read.`);
    const names = found.map((file) => file.name);
    const files = new FileSet(
      names.map((each) => join(this.paths, each)),
      this.#overrides,
      { folder: this.paths, paths },
    );
    this.#opened.set(paths, { names: new Set(names), files });
    return files;
  }

  async #refresh(most: number): Promise<void> {
    if (this.#searching || !this.#found || this.#cache.hasChanged(most))
      await (this.#searching ??= this.#search().finally(() => (this.#searching = undefined)));
  }

  async #search(): Promise<void> {
    const [began, dialects] = [Date.now(), await loadDialects()];
    this.#found = undefined;
    try {
      const found = await this.#cache.search((entries) => findProjectsIn(this.paths, entries));
      this.#lister.update(found, dialects);
      this.#whole = found.projects.flatMap(({ files, root }) => (root === undefined ? [] : files));
      this.#found = found;
    } finally {
      this.#restsUntil = began + (Date.now() - began) / SEARCHING_SHARE;
    }
  }
}
