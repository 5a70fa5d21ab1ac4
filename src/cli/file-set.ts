import { basename, resolve } from 'node:path';
import { CHANGED_ON_DISK, type ServedFiles, type Writes } from '../model/served.ts';
import { encodeFile, fileNamed, isSameContent } from '../model/text-file.ts';
import { newCompanionPath, readProjectFiles } from './companion.ts';
import { checkWritable, writeTextFile } from './files.ts';
import { HttpError } from './http-error.ts';

/** A file keeps its folder in its name only where another has the same name. */
function servedName(path: string, paths: readonly string[]): string {
  const isShared = paths.some((other) => other !== path && basename(other) === basename(path));
  return isShared ? path : basename(path);
}

/** The files that the command was given, and their companion. The page can name no other. */
export class FileSet {
  readonly #given: readonly string[];
  #queue: Promise<unknown> = Promise.resolve();

  constructor(paths: readonly string[]) {
    this.#given = paths;
  }

  read(): Promise<ServedFiles> {
    return this.#inTurn(async () => (await this.#survey()).served);
  }

  /** Checks every file before it writes the first. */
  write(writes: Writes): Promise<void> {
    return this.#inTurn(async () => {
      const { served, pathOf } = await this.#survey();
      const targets = writes.map(({ file, was }) => {
        const path = pathOf.get(file.name);
        if (path === undefined)
          throw new HttpError(403, `${file.name} is not one of the files that Tickwood was given.`);
        if (!isSameContent(fileNamed(served.files, file.name), was)) {
          throw new HttpError(CHANGED_ON_DISK, `${file.name} has changed on disk.`);
        }
        // Refuses a file that would be too large to read back.
        encodeFile(file);
        return { ...file, name: path };
      });
      for (const { name } of targets) await checkWritable(name);
      for (const target of targets) await writeTextFile(target);
    });
  }

  /** So that no reader sees half of a save, and no two saves both pass the check. */
  #inTurn<Result>(task: () => Promise<Result>): Promise<Result> {
    const result = this.#queue.then(task);
    this.#queue = result.catch(() => undefined);
    return result;
  }

  async #survey(): Promise<{ served: ServedFiles; pathOf: ReadonlyMap<string, string> }> {
    const files = await readProjectFiles(this.#given);
    const companion = await newCompanionPath(files);
    const paths = [...files.map(({ name }) => name), ...(companion ? [companion] : [])];
    return {
      served: {
        paths: this.#given.map((path) => resolve(path)).join('\n'),
        files: files.map((file) => ({ ...file, name: servedName(file.name, paths) })),
        companion: companion && servedName(companion, paths),
      },
      pathOf: new Map(paths.map((path) => [servedName(path, paths), path])),
    };
  }
}
