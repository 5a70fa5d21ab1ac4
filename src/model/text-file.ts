import { getBOMEncoding, legacyHookDecode } from '@exodus/bytes/encoding-browser.js';
import { utf16fromStringLoose } from '@exodus/bytes/utf16.js';
import { utf8fromStringLoose } from '@exodus/bytes/utf8.js';
import * as z from 'zod/mini';
import { LIMITS } from './limits.ts';
import { InputError } from './problem.ts';

export interface TextFile {
  readonly name: string;
  /** Without its byte-order mark. */
  readonly text: string;
  /** The encoding that its byte-order mark named, if it had one. */
  readonly bom?: 'utf-8' | 'utf-16le' | 'utf-16be';
}

export const textFileSchema = z.object({
  name: z.string(),
  text: z.string(),
  bom: z.optional(z.enum(['utf-8', 'utf-16le', 'utf-16be'])),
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
  return files.filter((file) => !isSameContent(file, fileNamed(before, file.name)));
}

/** The line, counted from 1, that holds the offset. */
export function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split(/\r\n?|\n/).length;
}

/** Call it before reading a file into memory. */
export function checkFileSize(name: string, bytes: number): void {
  if (bytes <= LIMITS.fileBytes) return;
  const limit = `${LIMITS.fileBytes / 1024 / 1024} MB`;
  throw new InputError('too-large', `The file is larger than the limit of ${limit}.`, { file: name });
}

export function decodeFile(name: string, bytes: Uint8Array): TextFile {
  checkFileSize(name, bytes.length);
  const text = legacyHookDecode(bytes);
  const damage = text.search(/[\uFFFD\0]/);
  if (damage >= 0) {
    const place = { file: name, line: lineAt(text, damage) };
    throw new InputError('encoding', 'This is not UTF-8 text. Save the file as UTF-8 and try again.', place);
  }
  const bom = getBOMEncoding(bytes);
  return bom ? { name, text, bom } : { name, text };
}

/** The reverse of `decodeFile`. Refuses a file that would be too large to read back. */
export function encodeFile({ name, text, bom }: TextFile): Uint8Array<ArrayBuffer> {
  const marked = bom ? `\uFEFF${text}` : text;
  let bytes: Uint8Array<ArrayBuffer>;
  if (bom === 'utf-16le') bytes = utf16fromStringLoose(marked, 'uint8-le');
  else if (bom === 'utf-16be') bytes = utf16fromStringLoose(marked, 'uint8-be');
  else bytes = utf8fromStringLoose(marked);
  checkFileSize(name, bytes.length);
  return bytes;
}

export function withoutFolder(path: string): string {
  return path.slice(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
}
