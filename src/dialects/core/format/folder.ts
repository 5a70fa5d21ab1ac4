// Which of a folder's text files are Panda BT scripts. Most `.txt` files are something else.
import type { FolderRules } from '../../../model/dialect.ts';

/** A definition with a quote, which prose about a tree lacks, or the entry of a Panda BT 2 script. */
const DEFINITION = /(^|\*\/)[ \t]*tree[ \t]*[(（]?[ \t]*["“]|^#Root[ \t]*\r?\n[ \t]+\S/im;

export const folder: FolderRules = {
  wants: (path) => /\.(txt|pbt)$/i.test(path),
  isTreeFile: ({ name, text }) => /\.(BT\.txt|pbt)$/i.test(name) || DEFINITION.test(text),
};
