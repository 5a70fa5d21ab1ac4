import { getBOMEncoding, legacyHookDecode } from '@exodus/bytes/encoding-browser.js';
import { utf16fromStringLoose } from '@exodus/bytes/utf16.js';
import { utf8fromStringLoose } from '@exodus/bytes/utf8.js';
import { LIMITS } from '../model/limits.ts';
import { InputError } from '../model/problem.ts';
import { type TextFile, lineAt } from '../model/text-file.ts';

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
    // Text in another encoding has no control characters but these, and UTF-16 no NUL twice in a row.
    // oxlint-disable-next-line no-control-regex
    if (/[^\P{Cc}\0\t-\r\x1b\x7f-\x9f]|\0\0/u.test(text))
      throw new InputError('unknown-format', 'This is not a text file, so it cannot hold a tree.', {
        file: name,
      });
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
