// What the page and the server of `tickwood FILE…` say to each other.
import * as z from 'zod/mini';
import type { Overrides } from '../model/overrides.ts';
import type { TextFile } from '../model/text-file.ts';
import { textFileSchema } from './file-list.ts';

export interface ServedFiles {
  /** The paths that the command was given, or as from `pathsInFolder`. They tell one set of files from another. */
  readonly paths: string;
  /** Set if the command was given one folder, of which these files are one project. */
  readonly folder?: string;
  readonly files: readonly TextFile[];
  /** The name that a companion would have, if the project needs one. */
  readonly companion?: string;
  /** The command's options, if it was given any. */
  readonly overrides?: Overrides;
}

/** No resolved path has this in it, so a folder's project is never taken for a file that was given by name. */
const IN_FOLDER = '/./';

/** Tells one of a folder's projects from any other. */
export function pathsInFolder(folder: string, name: string): string {
  return folder + IN_FOLDER + name;
}

/** The folder that was given to `pathsInFolder`. */
export function folderOfPaths(paths: string | undefined): string | undefined {
  return paths?.includes(IN_FOLDER) ? paths.split(IN_FOLDER)[0] : undefined;
}

/** The name that was given to `pathsInFolder`, if that was with this folder. */
export function nameInFolder(paths: string | undefined, folder: string): string | undefined {
  return folderOfPaths(paths) === folder ? paths!.slice(folder.length + IN_FOLDER.length) : undefined;
}

export function folderName(folder: string): string {
  return folder.split(/[/\\]/).at(-1) || folder;
}

/** The same for any order that the paths were given in. */
export function sortedPaths(paths: string): string {
  return paths.split('\n').toSorted().join('\n');
}

export function isSamePaths(one: string | undefined, other: string | undefined): boolean {
  return one !== undefined && other !== undefined && sortedPaths(one) === sortedPaths(other);
}

/** Whether the two have a path in common, or one has a folder that holds a path of the other. */
export function sharesPath(one: string | undefined, other: string): boolean {
  const listOf = (paths = ''): string[] =>
    paths
      .split('\n')
      .flatMap((path) => (path ? `${path.replaceAll('\\', '/').replace(IN_FOLDER, '/')}/` : []));
  const others = listOf(other);
  return listOf(one).some((path) => others.some((each) => each.startsWith(path) || path.startsWith(each)));
}

/**
 * A browser's unsaved edits to served files. The command keeps a copy, because a browser's own storage
 * cannot be reached from another port. With neither `record` nor `movedAt`, there is nothing to keep.
 */
export const backupSchema = z.object({
  /** As in `ServedFiles`. */
  paths: z.string(),
  /** The project's id in that browser's storage. */
  id: z.string().check(z.regex(/^[\w-]{1,64}$/)),
  /** The project as the browser stores it. */
  record: z.optional(z.unknown()),
  /** The revision at which a page on another port, or in another browser, took the edits over. */
  movedAt: z.optional(z.string()),
});

export type Backup = z.infer<typeof backupSchema>;

/** Each file comes with what the page last knew it to hold, unless it is new. */
export const writesSchema = z.array(z.object({ file: textFileSchema, was: z.optional(textFileSchema) }));

export type Writes = z.infer<typeof writesSchema>;

/** The status of a refusal to overwrite a file that has changed since the page read it. */
export const CHANGED_ON_DISK = 409;
