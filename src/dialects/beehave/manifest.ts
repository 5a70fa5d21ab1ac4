import type { RunnableDialect } from '../../engine/driver.ts';
import { type FileKind, type Manifest, hasExtension } from '../../model/manifest.ts';

/** The scripts of nodes, and the file that gives the add-on's version. */
const SUPPORT_FILE = /(\.gd|plugin\.cfg)$/i;
const RESOURCE_START = /^\s*(;|\[\s*(gd_scene|gd_resource|ext_resource|node)\b)/;
const SCENE_HEADER = /^[ \t]*\[[ \t]*gd_scene\b.*/m;

export const SCENE_FILES: FileKind = {
  id: 'beehave',
  title: 'Godot scene',
  extensions: ['.tscn'],
  claim({ name, text }) {
    const isNamed = hasExtension(name, SCENE_FILES);
    if (SUPPORT_FILE.test(name) || (isNamed && text.trim() === '')) return 'sure';
    if (!isNamed && !RESOURCE_START.test(text)) return 'no';
    const header = SCENE_HEADER.exec(text)?.[0];
    // A Godot 3 scene cannot be mended here, but its reader says what to do.
    if (header) return /format=[12]\b/.test(header) ? 'maybe' : 'sure';
    return isNamed ? 'maybe' : 'no';
  },
};

export const beehaveManifest: Manifest<RunnableDialect> = {
  id: 'beehave',
  title: 'beehave',
  formats: [SCENE_FILES],
  load: async () => (await import('./dialect.ts')).beehave,
};
