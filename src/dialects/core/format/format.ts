import type { FileFormat } from '../../../model/dialect.ts';
import { PANDA_FILES } from './file-kind.ts';
import { language } from './language.ts';
import { portability } from './portability.ts';
import { readScript } from './read.ts';
import { writeScript } from './write.ts';

export const panda: FileFormat = {
  ...PANDA_FILES,
  read: readScript,
  write: writeScript,
  portability,
  language,
};
