import * as z from 'zod/mini';
import { loadDialectsFor, loadedDialects } from '../../../dialects/loader.ts';
import type { Document } from '../../../files/document.ts';
import { textFileSchema } from '../../../files/file-list.ts';
import { sourceSchema } from '../../../files/source-schema.ts';
import { readProjectJson } from '../../../model/json/read.ts';
import { describeError } from '../../../model/problem.ts';

export const RECORD_VERSION = 1;

export const recordSchema = z.object({
  version: z.literal(RECORD_VERSION),
  /** Identifies this version of the record. A write lists the revisions that it may replace. */
  revision: z.string(),
  /** A `starter` is an untouched example or blank project, which is not listed. */
  stage: z.enum(['starter', 'opened', 'edited']),
  /** What its files held when they were last read, written or downloaded. */
  files: z.optional(z.readonly(z.array(textFileSchema))),
  /** What the files on disk hold. Set only while `files` describes a download. */
  onDisk: z.optional(z.readonly(z.array(textFileSchema))),
  /** Whether it has changes that its served files, or those in its folder, lack. */
  isUnsaved: z.optional(z.boolean()),
  /** The paths of `tickwood FILE…`, if those are its files. */
  served: z.optional(z.string()),
  /** If it was found in a folder that the browser reads, its paths there, as from `pathsInFolder`. */
  found: z.optional(z.string()),
  /** Set on the version that was kept apart when two tabs, or a tab and the disk, disagreed. */
  conflictCopy: z.optional(z.boolean()),
  /** Whose version such a copy is, as in “your” or “the disk’s”. */
  whose: z.optional(z.string()),
  name: z.string(),
  nodes: z.number(),
  savedAt: z.number().check(z.gte(0), z.lte(8.64e15)),
  /** The project's file, so that it is checked and migrated as any file is. */
  json: z.string(),
  sources: z.readonly(z.array(sourceSchema)),
});

export type ProjectRecord = z.infer<typeof recordSchema>;

export interface Readable {
  readonly id: string;
  readonly record: ProjectRecord;
}

export interface Unreadable {
  readonly id: string;
  readonly record?: undefined;
  readonly fault: 'Damaged' | 'Saved by a newer Tickwood';
  readonly raw: unknown;
}

export interface StoredDocument extends Readable {
  readonly document: Document;
}

export type Entry = Readable | Unreadable;

export function toEntry(id: string, raw: unknown): Entry {
  const { data: record } = recordSchema.safeParse(raw);
  if (record) return { id, record };
  const isNewer = z.object({ version: z.number().check(z.gt(RECORD_VERSION)) }).safeParse(raw).success;
  return { id, raw, fault: isNewer ? 'Saved by a newer Tickwood' : 'Damaged' };
}

export function nameOf(entry: Entry): string {
  if (entry.record) return entry.record.name;
  return z.object({ name: z.string() }).safeParse(entry.raw).data?.name ?? 'Unnamed project';
}

/** Gives an error that names the project and says why it cannot be read. */
export function readEntry(entry: Entry): StoredDocument | Error {
  const failure = `The stored project “${nameOf(entry)}” cannot be opened, and is kept as it is.`;
  if (!entry.record) return new Error(`${failure} ${entry.fault}.`);
  const { name, json, sources } = entry.record;
  try {
    return {
      ...entry,
      document: { project: readProjectJson({ name, text: json }, loadedDialects()), sources },
    };
  } catch (cause) {
    return new Error(`${failure} ${describeError(cause)}`, { cause });
  }
}

/** The latest first. */
export function latestFirst(one: Entry, other: Entry): number {
  return (other.record?.savedAt ?? 0) - (one.record?.savedAt ?? 0);
}

/** Like `readEntry`, but fetches the dialect first. */
export async function loadDocumentOf(entry: Entry): Promise<StoredDocument | Error> {
  // If the dialect cannot be fetched, the entry is reported as unreadable.
  if (entry.record) await loadDialectsFor([{ name: '', text: entry.record.json }]).catch(() => undefined);
  return readEntry(entry);
}
