import type { FileFormat } from '../../../model/dialect.ts';
import { XML_FILES } from '../manifest.ts';
import { VERSION_SETTING } from '../version.ts';
import { folder } from './folder.ts';
import { formProblems } from './forms.ts';
import { language } from './language.ts';
import { portability, unwritable } from './portability.ts';
import { includesOf, readXml } from './read.ts';
import { writeXml } from './write.ts';

export const btcppXml: FileFormat = {
  ...XML_FILES,
  folder,
  read: readXml,
  holds: ['entry', 'settings', 'tasks'],
  heldSettings: [VERSION_SETTING.name],
  namedFiles: includesOf,
  write: writeXml,
  unwritable,
  portability,
  formProblems,
  language,
};
