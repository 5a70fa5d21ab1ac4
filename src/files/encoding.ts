import { getBOMEncoding, legacyHookDecode, normalizeEncoding } from '@exodus/bytes/encoding-browser.js';
import { utf16fromStringLoose } from '@exodus/bytes/utf16.js';
import { utf8fromStringLoose } from '@exodus/bytes/utf8.js';
import { LIMITS } from '../model/limits.ts';
import { InputError } from '../model/problem.ts';
import { type TextFile, lineAt } from '../model/text-file.ts';
import type { Declared } from './legacy-xml.ts';

/** A file with bytes that are not of its encoding. */
export class EncodingError extends InputError {
  /** With those bytes replaced. It is good only for telling what kind of file this is. */
  text = '';
}

/** Call it before reading a file into memory. */
export function checkFileSize(name: string, bytes: number): void {
  if (bytes <= LIMITS.fileBytes) return;
  const limit = `${LIMITS.fileBytes / 1024 / 1024} MB`;
  throw new InputError('too-large', `The file is larger than the limit of ${limit}.`, { file: name });
}

/** An XML declaration is looked for this far into a file. */
const HEAD_LENGTH = 1024;

/** What an XML declaration names, unless that is Unicode or unknown. */
function declaredEncoding(text: string): Declared | undefined {
  const label = /^\s*<\?xml\s[^>]*?\bencoding\s*=\s*["']([\w.:-]+)["']/.exec(text.slice(0, HEAD_LENGTH))?.[1];
  const encoding = label && normalizeEncoding(label);
  return encoding && !/^(?:utf-|replacement)/.test(encoding) ? { label, encoding } : undefined;
}

/** A byte-order mark names the encoding, or else an XML declaration does. Any other file is UTF-8. */
export async function decodeFile(name: string, bytes: Uint8Array): Promise<TextFile> {
  checkFileSize(name, bytes.length);
  const bom = getBOMEncoding(bytes);
  const declared = bom ? undefined : declaredEncoding(legacyHookDecode(bytes.subarray(0, HEAD_LENGTH)));
  const text = declared
    ? (await import('./legacy-xml.ts')).decodeXml(bytes, declared)
    : legacyHookDecode(bytes);
  const damage = text.search(/[\uFFFD\0]/);
  if (damage >= 0) {
    // Text in another encoding has no control characters but these, and UTF-16 no NUL twice in a row.
    // oxlint-disable-next-line no-control-regex
    if (/[^\P{Cc}\0\t-\r\x1b\x7f-\x9f]|\0\0/u.test(text))
      throw new InputError('unknown-format', 'This is not a text file, so it cannot hold a tree.', {
        file: name,
      });
    const place = { file: name, line: lineAt(text, damage) };
    const message = declared
      ? `This is not ${declared.label} text, as its first line says. Name its real encoding there.`
      : 'This is not UTF-8 text. Save the file as UTF-8 and try again.';
    throw Object.assign(new EncodingError('encoding', message, place), { text });
  }
  return bom ? { name, text, bom } : { name, text };
}

/** The reverse of `decodeFile`. Refuses a file that would be too large to read back, or would lose a character. */
export async function encodeFile(file: TextFile): Promise<Uint8Array<ArrayBuffer>> {
  const { name, text, bom } = file;
  const declared = bom ? undefined : declaredEncoding(text);
  const marked = bom ? `\uFEFF${text}` : text;
  let bytes: Uint8Array<ArrayBuffer>;
  if (declared) bytes = (await import('./legacy-xml.ts')).encodeXml(file, declared);
  else if (bom === 'utf-16le') bytes = utf16fromStringLoose(marked, 'uint8-le');
  else if (bom === 'utf-16be') bytes = utf16fromStringLoose(marked, 'uint8-be');
  else bytes = utf8fromStringLoose(marked);
  checkFileSize(name, bytes.length);
  return bytes;
}
