// XML in an encoding other than Unicode's. The tables are large, so this is fetched only for such a file.
import { createMultibyteDecoder, createMultibyteEncoder } from '@exodus/bytes/multi-byte.js';
import { createSinglebyteDecoder, createSinglebyteEncoder } from '@exodus/bytes/single-byte.js';
import { utf8toStringLoose } from '@exodus/bytes/utf8.js';
import { InputError } from '../model/problem.ts';
import { type TextFile, lineAt } from '../model/text-file.ts';

export interface Declared {
  /** As the file spells it. */
  readonly label: string;
  /** As the Encoding Standard names it. */
  readonly encoding: string;
}

const MULTI_BYTE = /^(?:gb|big5|euc|iso-2022|shift)/;

/** The Encoding Standard takes these labels for Windows code pages, but XML parsers do not. */
const ISO_ENCODINGS: Readonly<Record<string, string>> = {
  'windows-1252': 'iso-8859-1',
  'windows-1254': 'iso-8859-9',
};

/** A comment, a CDATA section, an instruction, or else a tag, whose attributes' values may hold `>`. */
const MARKUP =
  /<!--[^]*?(?:-->|$)|<!\[CDATA\[[^]*?(?:\]\]>|$)|<\?[^]*?(?:\?>|$)|(<(?:[^<>"']|"[^"]*"|'[^']*')*>?)|([^<]+)/g;

interface Codec {
  readonly decode: (bytes: Uint8Array) => string;
  readonly encode: (text: string) => Uint8Array<ArrayBuffer>;
  readonly lacks: (character: string) => boolean;
}

function codecOf({ label, encoding }: Declared): Codec {
  const name = /125\d/.test(label) ? encoding : (ISO_ENCODINGS[encoding] ?? encoding);
  const [decodeAsNamed, encode] = MULTI_BYTE.test(name)
    ? [createMultibyteDecoder(name, true), createMultibyteEncoder(name)]
    : [createSinglebyteDecoder(name, true), createSinglebyteEncoder(name)];
  const isAscii = /ascii|x3\.4/i.test(label);
  // ASCII is part of UTF-8, and the tools that overstep it write UTF-8.
  const decode = isAscii ? utf8toStringLoose : decodeAsNamed;
  const known = new Map<string, boolean>();
  // Some encoders write a look-alike, such as a backslash for a yen sign.
  const survives = (character: string): boolean => {
    try {
      return decode(encode(character)) === character;
    } catch {
      return false;
    }
  };
  const lacks = (character: string): boolean => {
    if (!known.has(character)) known.set(character, isAscii || !survives(character));
    return known.get(character)!;
  };
  return { decode, encode, lacks };
}

/** Changes only attributes' values and elements' text, since nothing else may hold a character reference. */
function mapValues(xml: string, change: (value: string) => string): string {
  return xml.replace(MARKUP, (whole, tag?: string, text?: string) =>
    text ? change(text) : (tag?.replace(/"[^"]*"|'[^']*'/g, change) ?? whole),
  );
}

/** It undoes the references that `encodeXml` makes, so that a saved file reads back as the same text. */
export function decodeXml(bytes: Uint8Array, declared: Declared): string {
  const { decode, lacks } = codecOf(declared);
  return mapValues(decode(bytes), (value) =>
    value.replace(/&#x([1-9A-F][\dA-F]{1,4});/g, (reference, digits: string) => {
      const character = String.fromCodePoint(parseInt(digits, 16));
      return /[^\p{ASCII}\p{Cs}\uFFFD]/u.test(character) && lacks(character) ? character : reference;
    }),
  );
}

/** Throws an `InputError` for a character that the encoding lacks, where no reference can stand for it. */
export function encodeXml({ name, text }: TextFile, declared: Declared): Uint8Array<ArrayBuffer> {
  const { encode, lacks } = codecOf(declared);
  const xml = mapValues(text, (value) =>
    value.replace(/[^\p{ASCII}\p{Cs}]/gu, (character) =>
      lacks(character) ? `&#x${character.codePointAt(0)!.toString(16).toUpperCase()};` : character,
    ),
  );
  for (const { 0: character, index } of xml.matchAll(/\P{ASCII}/gu)) {
    if (!lacks(character)) continue;
    const line = lineAt(xml, index);
    const message = `${declared.label}, the encoding of ${name}, has no "${character}", which is in a comment or a name on line ${line}. Remove it, or declare encoding="UTF-8" on the first line.`;
    throw new InputError('encoding', message, { file: name, line });
  }
  return encode(xml);
}
