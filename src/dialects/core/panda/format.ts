import type { FileFormat } from '../../../model/dialect.ts';
import { language } from './language.ts';
import { portability } from './portability.ts';
import { readScript } from './read.ts';
import { signature } from './signature.ts';
import { writeScript } from './write.ts';

export const panda: FileFormat = {
  ...signature,
  read: readScript,
  write: writeScript,
  portability,
  language,
};
