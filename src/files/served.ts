// What the page and the server of `tickwood FILE…` say to each other.
import * as z from 'zod/mini';
import type { TextFile } from '../model/text-file.ts';
import { textFileSchema } from './file-list.ts';

export interface ServedFiles {
  /** The paths that the command was given, which tell one set of files from another. */
  readonly paths: string;
  readonly files: readonly TextFile[];
  /** The name that a companion would have, if the project needs one. */
  readonly companion?: string;
}

/** Each file comes with what the page last knew it to hold, unless it is new. */
export const writesSchema = z.array(z.object({ file: textFileSchema, was: z.optional(textFileSchema) }));

export type Writes = z.infer<typeof writesSchema>;

/** The status of a refusal to overwrite a file that has changed since the page read it. */
export const CHANGED_ON_DISK = 409;
