import { type FileKind, hasExtension } from '../../../model/manifest.ts';

const DEFINITION = /(^|\*\/)[ \t]*tree[ \t]*[("“（]/im;
const LINE_OF_CODE = /^[ \t]*(?!\/\/)\S/m;

export const PANDA_FILES: FileKind = {
  id: 'panda',
  title: 'Panda BT script',
  extensions: ['.BT.txt', '.txt'],
  claim({ name, text }) {
    // Only a damaged script begins with one of these.
    if (/^\s*[{[<;]/.test(text)) return DEFINITION.test(text) ? 'maybe' : 'no';
    const isNamed = hasExtension(name, PANDA_FILES);
    if (DEFINITION.test(text) || (isNamed && text.trim() === '')) return 'sure';
    return isNamed || !LINE_OF_CODE.test(text) ? 'maybe' : 'no';
  },
};
