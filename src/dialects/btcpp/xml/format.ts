import type { FileFormat } from '../../../model/dialect.ts';
import { formProblems } from './forms.ts';
import { language } from './language.ts';
import { portability, unwritable } from './portability.ts';
import { includesOf, readXml } from './read.ts';
import { writeXml } from './write.ts';

export const btcppXml: FileFormat = {
  id: 'btcpp',
  title: 'BehaviorTree.CPP XML',
  extensions: ['.xml', '.btproj'],
  recognises: (text) => text.trimStart().startsWith('<'),
  read: readXml,
  holds: ['entry', 'settings', 'tasks'],
  namedFiles: includesOf,
  isMendable: (text) => text.trim() === '' || /<(root|Behaviou?rTree|TreeNodesModel)\b/i.test(text),
  write: writeXml,
  unwritable,
  portability,
  formProblems,
  language,
};
