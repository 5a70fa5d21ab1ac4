// The other files that a scene or a script builds on, and which of them a tree lacks.
import type { Base, NamedFile } from '../../../model/dialect.ts';
import { plural } from '../../../model/limits.ts';
import { allNodes } from '../../../model/lookup.ts';
import { InputError, type Problem } from '../../../model/problem.ts';
import type { Project } from '../../../model/project.ts';
import { type TextFile, withoutFolder } from '../../../model/text-file.ts';
import { foundBelow, meaningOf, scriptLayer, treesByScene } from './find-trees.ts';
import { type GdScriptFacts, gdScriptFacts } from './gdscript.ts';
import { type GodotScene, type Resource, sceneOf } from './godot-scene.ts';
import { type InstancedNode, instantiate, wayTo } from './instantiate.ts';
import {
  type Library,
  factsOf,
  isGdScriptFile,
  isKnownScript,
  isPluginFile,
  libraryLike,
} from './library.ts';
import { unopenedName } from './names.ts';

const ROOT = 'res://';
const READABLE = /\.(gd|tscn)$/i;
const SCRIPT = /\.gd$/i;
const ADDON_FOLDER = /^res:\/\/.*beehave\/(?=nodes\/)/;
/** How many of the missing files a warning lists. */
const LISTED = 5;

function fileAt(path: string, line: number, alias?: string): NamedFile {
  return { path: path.replace(ROOT, ''), fromRoot: path.startsWith(ROOT), line, alias };
}

function baseFiles({ base }: GdScriptFacts, line: number): NamedFile[] {
  if (!base || isKnownScript(base.name)) return [];
  return [base.isPath ? fileAt(base.name, line) : fileAt(`${ROOT}${base.name}.gd`, line, base.name)];
}

function filesOfResource({ path, uid, source }: Resource, line: number): NamedFile[] {
  if (source !== undefined) return baseFiles(gdScriptFacts(source), line);
  return READABLE.test(path) && !isKnownScript(path) ? [fileAt(path, line, uid)] : [];
}

/** A script's base, or a scene's scripts, its instanced scenes and the file that gives the add-on's version. */
export function namedFiles(file: TextFile): NamedFile[] {
  if (isGdScriptFile(file)) return baseFiles(factsOf(file), 0);
  const scene = isPluginFile(file) ? undefined : sceneOf(file);
  if (!scene || scene instanceof InputError || scene.nodes.size === 0) return [];
  const used = new Map(
    [...scene.nodes.values()].flatMap(({ script, instance, section }) =>
      [script, instance].flatMap((resource) => (resource ? [[resource, section.line] as const] : [])),
    ),
  );
  const [addon = `${ROOT}addons/beehave/`] = [...used.keys()].flatMap(
    ({ path }) => ADDON_FOLDER.exec(path) ?? [],
  );
  return [
    ...[...used].flatMap(([resource, line]) => filesOfResource(resource, line)),
    fileAt(`${addon}plugin.cfg`, 0),
  ];
}

/** A script's class, or a scene's uid. */
export function aliasOf(file: TextFile): string | undefined {
  return isGdScriptFile(file)
    ? factsOf(file).className
    : /^\s*\[gd_scene\b.*\buid="(.*?)"/.exec(file.text)?.[1];
}

/** What the scene's trees are made of, or lie in, but is not open. */
function missingPaths(scene: GodotScene, library: Library): string[] {
  const tops = treesByScene(library).get(scene) ?? [];
  const unopenedScenes = ({ layers }: InstancedNode): string[] =>
    layers.flatMap(({ instance, scene: { file } }) =>
      instance && !library.sceneAt(instance, file) ? instance.path : [],
    );
  const unknownScript = (made: InstancedNode): string[] => {
    const script = meaningOf(made, library).kind === 'unknown' ? scriptLayer(made)?.script : undefined;
    return script?.call.startsWith('Ext') ? [script.path] : [];
  };
  const root = instantiate(scene, library);
  const nodes = tops.flatMap(foundBelow).map(({ made }) => made);
  // Only a branch that hangs below an unknown node, or a scene that shows no tree, may have more in its base.
  const ways = tops.map(({ path }) => wayTo(root!, path));
  const above = ways
    .filter((way) => way.some(({ layers }) => layers.every(({ isOverride }) => isOverride)))
    .flat();
  const paths = [
    ...[...(root && tops.length === 0 ? [root] : above), ...nodes].flatMap(unopenedScenes),
    ...nodes.flatMap(unknownScript),
  ];
  return [...new Set(paths)].filter((path) => READABLE.test(path));
}

/** One warning for each scene whose trees cannot be read whole from the open files. It stands for their missing trees. */
export function unopenedFiles(base: Base, project: Project, files: readonly TextFile[] = []): Problem[] {
  const library = libraryLike(files);
  const scene = library.scenes.find(({ file }) => file.name === base.name && file.text === base.text);
  const paths = scene ? missingPaths(scene, library) : [];
  if (paths.length === 0) return [];
  const listed =
    paths.slice(0, LISTED).join(', ') + (paths.length > LISTED ? ` and ${paths.length - LISTED} more` : '');
  const effects = [
    ...(paths.some((path) => !SCRIPT.test(path))
      ? ['the nodes of those scenes are left out or run as stubs']
      : []),
    ...(paths.some((path) => SCRIPT.test(path)) ? ['the kinds of those scripts are guessed'] : []),
  ];
  const message = `${withoutFolder(scene!.file.name)} lacks ${plural(paths.length, 'file')}: ${listed}. So ${effects.join(', and ')}. Open the game’s folder, the one with project.godot, or restore what it lacks.`;
  const covers = paths.filter((path) => !SCRIPT.test(path)).map((path) => unopenedName(path, library));
  const use = allNodes(project).find(
    ({ node }) => node.type === 'instance' && covers.includes(node.name!) && base.ids.includes(node.id),
  );
  return [
    use
      ? { severity: 'warning', code: 'unknown-tree', message, covers, tree: use.tree.id, node: use.node.id }
      : { severity: 'warning', code: 'missing-files', message },
  ];
}
