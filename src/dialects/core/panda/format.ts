import type { FileFormat } from '../../../model/dialect.ts';
import { readScript } from './read.ts';

/** How JSON, XML and Godot scenes begin. A scene may open with a `;` comment. */
const OTHER_FORMAT = /^\s*[{[<;]/;

export const panda: FileFormat = {
  id: 'panda',
  title: 'Panda BT script',
  extensions: ['.BT.txt', '.txt'],
  // A script has no signature, and a broken one must still get this reader's message.
  recognises: (text) => !OTHER_FORMAT.test(text),
  read: readScript,
};
