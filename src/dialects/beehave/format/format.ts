import type { FileFormat } from '../../../model/dialect.ts';
import { SCENE_FILES } from '../manifest.ts';
import { folder } from './folder.ts';
import { language } from './language.ts';
import { namedFiles, unopenedFiles } from './named-files.ts';
import { originalOf, spelledOut } from './original.ts';
import { portability } from './portability.ts';
import { readScene } from './read.ts';
import { skeletons, unwritable, writeScene } from './write.ts';

export const beehaveScene: FileFormat = {
  ...SCENE_FILES,
  folder,
  mainLines: /\[node /,
  read: readScene,
  namedFiles,
  formProblems: unopenedFiles,
  write: writeScene,
  sideFiles: skeletons,
  originalOf,
  spelledOut,
  unwritable,
  portability,
  language,
};
