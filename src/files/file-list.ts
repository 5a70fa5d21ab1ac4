import * as z from 'zod/mini';
import type { TextFile } from '../model/text-file.ts';

export const textFileSchema = z.object({
  name: z.string(),
  text: z.string(),
  bom: z.optional(z.enum(['utf-8', 'utf-16le', 'utf-16be'])),
  chosen: z.optional(z.literal(true)),
} satisfies Record<keyof TextFile, unknown>);

/** Whether two files have the same bytes, or are both missing. */
export function isSameContent(one: TextFile | undefined, other: TextFile | undefined): boolean {
  return one?.text === other?.text && one?.bom === other?.bom;
}

export function fileNamed<File extends TextFile>(files: readonly File[], name: string): File | undefined {
  return files.find((file) => file.name === name);
}

/** Those of `files` that `before` lacks, or has with other bytes. */
export function changedFiles(files: readonly TextFile[], before: readonly TextFile[]): TextFile[] {
  const named = new Map(before.toReversed().map((file) => [file.name, file]));
  return files.filter((file) => !isSameContent(file, named.get(file.name)));
}

/** The files that were added, changed or removed. */
export function differences(one: readonly TextFile[], other: readonly TextFile[]): TextFile[] {
  const names = new Set(one.map(({ name }) => name));
  return [...changedFiles(one, other), ...other.filter(({ name }) => !names.has(name))];
}

/** `files`, with `others` added or put in place of those of the same name. */
export function withFiles(files: readonly TextFile[], others: readonly TextFile[]): TextFile[] {
  const added = others.filter(({ name }) => !fileNamed(files, name));
  return [...files.map((file) => fileNamed(others, file.name) ?? file), ...added];
}

export function listNames(files: readonly Pick<TextFile, 'name'>[]): string {
  return new Intl.ListFormat('en-GB').format(files.map(({ name }) => name));
}
