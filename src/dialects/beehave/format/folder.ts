// Which files of a Godot project's folder make a Tickwood project.
import type { FolderRules } from '../../../model/dialect.ts';
import { InputError } from '../../../model/problem.ts';
import type { TextFile } from '../../../model/text-file.ts';
import { foundBelow, treesByScene } from './find-trees.ts';
import { instantiate } from './instantiate.ts';
import { isPluginFile, isGdScriptFile, libraryOf } from './library.ts';
import { aliasOf } from './named-files.ts';
import { entryOf } from './names.ts';
import { sceneOf } from './godot-scene.ts';

/** The add-on's own scripts and scenes. Users put theirs beside them, so the folder is not skipped whole. */
const ADDON_OWN =
  /(^|\/)addons\/beehave\/(debug|icons|metrics|utils)\/|(^|\/)addons\/beehave\/(plugin|blackboard)\.gd$|(^|\/)addons\/beehave\/nodes\/(beehave_(node|tree)|(\w+\/)(composite|randomized_composite|decorator|leaf))\.gd$/;

function wants(path: string): boolean {
  return /(\.tscn|\.gd|(^|\/)beehave\/plugin\.cfg)$/i.test(path) && !ADDON_OWN.test(path);
}

/** The scenes with trees, the entry's first; the scenes that those build on; the scripts of nodes; and the add-on's version. */
function select(files: readonly TextFile[], isOwn: (file: TextFile) => boolean = () => true): TextFile[] {
  const library = libraryOf(files);
  const withTrees = [...treesByScene(library)].filter(([{ file }, trees]) => trees.length > 0 && isOwn(file));
  const entry = withTrees.find(([, trees]) => trees.includes(entryOf(library)!));
  const isScene = (file: TextFile): boolean => !isGdScriptFile(file) && !isPluginFile(file);
  const broken = files.filter(
    (file) =>
      isScene(file) && isOwn(file) && sceneOf(file) instanceof InputError && file.text.includes('beehave/'),
  );
  if (withTrees.length + broken.length === 0) return [];
  const scenes = withTrees.flatMap(([scene, trees]) => {
    const made = [
      instantiate(scene, library)!,
      ...trees.flatMap(foundBelow).flatMap((found) => [found.made, ...found.made.children]),
    ];
    return [scene, ...made.flatMap(({ layers }) => layers.map((layer) => layer.scene))];
  });
  const used = new Set(scenes.flatMap(({ resources }) => [...resources.values()].map(({ path }) => path)));
  const scripts = new Set(
    files.filter(isGdScriptFile).filter((file) => {
      const { kind } = library.meaningOfFile(file);
      if (library.isBuiltIn(file)) return false;
      // A script that is used but is no tree node is opened too, or its kind would be guessed.
      return kind === 'other' ? used.has(library.resourcePath(file) ?? '') : kind !== 'unknown';
    }),
  );
  for (const script of scripts) {
    const base = library.baseOf(script);
    if (base && !library.isBuiltIn(base)) scripts.add(base);
  }
  const chosen = [...(entry ? [entry[0]] : []), ...scenes].map(({ file }) => file);
  return [...new Set([...chosen, ...broken, ...scripts, ...files.filter(isPluginFile)])];
}

export const folder: FolderRules = { wants, select, rootFile: 'project.godot', aliasOf };
