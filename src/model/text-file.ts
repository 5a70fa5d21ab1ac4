import { getBOMEncoding, legacyHookDecode } from '@exodus/bytes/encoding-browser.js';
import { LIMITS } from './limits.ts';
import { InputError } from './problem.ts';

export interface TextFile {
  readonly name: string;
  /** Without its byte-order mark. */
  readonly text: string;
  /** The encoding that its byte-order mark named, if it had one. */
  readonly bom?: 'utf-8' | 'utf-16le' | 'utf-16be';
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
