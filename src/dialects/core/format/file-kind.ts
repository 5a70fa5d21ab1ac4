import { type FileKind, hasExtension } from '../../../model/manifest.ts';
import type { TextFile } from '../../../model/text-file.ts';

const DEFINITION = /(^|\*\/)[ \t]*tree[ \t]*[("“（]/im;
const LINE_OF_CODE = /^[ \t]*(?!\/\/)\S/m;
/** A line such as `#Root`, with a child indented below it. */
const PANDA_2_DEFINITION = /^#\w+[ \t]*\r?\n[ \t]+\S/m;

export function isPanda2({ name, text }: TextFile): boolean {
  return (
    (/\.pbt$/i.test(name) || (/\.txt$/i.test(name) && PANDA_2_DEFINITION.test(text))) &&
    !DEFINITION.test(text)
  );
}

export const PANDA_FILES: FileKind = {
  id: 'panda',
  title: 'Panda BT script',
  extensions: ['.BT.txt', '.txt'],
  claim({ name, text }) {
    // It is claimed only so that the reader can refuse it by name.
    if (isPanda2({ name, text })) return 'maybe';
    // Only a damaged script begins with one of these.
    if (/^\s*[{[<;]/.test(text)) return DEFINITION.test(text) ? 'maybe' : 'no';
    const isNamed = hasExtension(name, PANDA_FILES);
    if (DEFINITION.test(text) || (isNamed && text.trim() === '')) return 'sure';
    return isNamed || !LINE_OF_CODE.test(text) ? 'maybe' : 'no';
  },
};
