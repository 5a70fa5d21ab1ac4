import type { FileFormat } from '../../../model/dialect.ts';
import { PANDA_FILES } from './file-kind.ts';
import { folder } from './folder.ts';
import { language } from './language.ts';
import { portability } from './portability.ts';
import { readScript } from './read.ts';
import { writeScript } from './write.ts';

export const panda: FileFormat = {
  ...PANDA_FILES,
  folder,
  read: readScript,
  write: writeScript,
  portability,
  language,
};
