import type { FileFormat } from '../../../model/dialect.ts';
import { language } from './language.ts';
import { portability } from './portability.ts';
import { readScript } from './read.ts';
import { writeScript } from './write.ts';

/** How JSON, XML and Godot scenes begin. A scene may open with a `;` comment. */
const OTHER_FORMAT = /^\s*[{[<;]/;

const DEFINITION = /^[ \t]*tree[ \t]*[("“（]/im;

export const panda: FileFormat = {
  id: 'panda',
  title: 'Panda BT script',
  extensions: ['.BT.txt', '.txt'],
  // A script has no signature, and a broken one must still get this reader's message.
  recognises: (text) => !OTHER_FORMAT.test(text),
  read: readScript,
  isMendable: (text) => text === '' || DEFINITION.test(text),
  write: writeScript,
  portability,
  language,
};
