import type { FileFormat } from '../../../model/dialect.ts';
import { folder } from './folder.ts';
import { language } from './language.ts';
import { originalOf } from './original.ts';
import { portability } from './portability.ts';
import { readScene } from './read.ts';
import { skeletons, unwritable, writeScene } from './write.ts';

export const beehaveScene: FileFormat = {
  id: 'beehave',
  title: 'Godot scene',
  extensions: ['.tscn'],
  supportExtensions: ['.gd', 'plugin.cfg'],
  folder,
  rigid: true,
  mainLines: /\[node /,
  recognises: (text) => /^\s*(;|\[\s*(gd_scene|gd_resource|ext_resource|node)\b)/.test(text),
  read: readScene,
  isMendable: (text) => text.trim() === '' || /^\[gd_scene\b(?![^\]\n]*format=[12]\b)/m.test(text),
  write: writeScene,
  sideFiles: skeletons,
  originalOf,
  unwritable,
  portability,
  language,
};
