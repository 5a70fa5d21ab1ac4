import type { FileFormat } from '../../../model/dialect.ts';

/** How JSON, XML and Godot scenes begin. A scene may open with a `;` comment. */
const OTHER_FORMAT = /^\s*[{[<;]/;

const DEFINITION = /^[ \t]*tree[ \t]*[("“（]/im;

/** What can be said of a script without the code that reads and writes it. */
export const signature: Omit<FileFormat, 'read' | 'write' | 'portability' | 'language'> = {
  id: 'panda',
  title: 'Panda BT script',
  extensions: ['.BT.txt', '.txt'],
  // A script has no header, and a broken one must still get this reader's message.
  recognises: (text) => !OTHER_FORMAT.test(text),
  isMendable: (text) => text === '' || DEFINITION.test(text),
};
