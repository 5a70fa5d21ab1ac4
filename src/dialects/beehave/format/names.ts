// A scene does not name its trees, so each is called after its file.
import { groupBy } from '../../../model/lists.ts';
import { memoByIdentity } from '../../../model/memo.ts';
import { type FoundNode, foundBelow, treesByScene } from './find-trees.ts';
import type { Layer, InstancedNode } from './instantiate.ts';
import type { Library } from './library.ts';
import { segmentsOf, stemOf } from './paths.ts';
import type { GodotScene } from './godot-scene.ts';

/** For each path, its shortest ending that no other has. */
function shortestEndings(paths: readonly string[]): string[] {
  const endings = paths.map((path) => {
    const segments = segmentsOf(path);
    return segments.map((_, at) => segments.slice(-at - 1).join('/'));
  });
  const sharers = groupBy(endings.flat(), (ending) => ending);
  return endings.map((own) => own.find((ending) => sharers.get(ending)!.length === 1) ?? own.at(-1) ?? '');
}

export const treeNames = memoByIdentity((library: Library): ReadonlyMap<FoundNode, string> => {
  const scenes = [...treesByScene(library)].filter(([, trees]) => trees.length > 0);
  const stems = shortestEndings(
    scenes.map(([{ file }]) => file.name.replaceAll('\\', '/').replace(/\.[^./]*$/, '')),
  );
  return new Map(
    scenes.flatMap(([{ file }, trees], at) => {
      const endings = shortestEndings(trees.map(({ path, made }) => (path === '.' ? made.name : path)));
      return trees.map((tree, position): [FoundNode, string] => {
        // The text of a project that has no scene file has no file's name to go by.
        if (!file.name.includes('.')) return [tree, endings[position]!];
        return [
          tree,
          trees.length === 1 || tree.path === '.' ? stems[at]! : `${stems[at]}/${endings[position]}`,
        ];
      });
    }),
  );
});

/** The name of the tree that an instance of the scene runs. */
export function rootTreeName(scene: GodotScene, library: Library): string | undefined {
  const [first] = treesByScene(library).get(scene)!;
  return first?.path === '.' ? treeNames(library).get(first) : undefined;
}

export function instanceLayer({ layers }: InstancedNode): Layer | undefined {
  return layers.findLast(({ instance }) => instance);
}

const namesInUse = memoByIdentity((library: Library) => new Set(treeNames(library).values()));

/** A scene that is not open must not take the name of one that is. */
export function unopenedName(path: string, library: Library): string {
  return namesInUse(library).has(stemOf(path)) ? path : stemOf(path);
}

/**
 * The tree to start from: one that no other tree instances, and if possible one with a BeehaveTree on top. Scenes
 * that the user chose outrank those that came with them.
 */
export const entryOf = memoByIdentity((library: Library): FoundNode | undefined => {
  const withTrees = [...treesByScene(library)].filter(([, trees]) => trees.length > 0);
  const chosen = withTrees.filter(([{ file }]) => file.chosen);
  const all = chosen.length > 0 ? chosen : withTrees;
  const taken = new Set(
    all.flatMap(([scene, trees]) =>
      trees
        .flatMap(foundBelow)
        .flatMap(({ made }) => made.layers.map((layer) => layer.scene).filter((other) => other !== scene)),
    ),
  );
  const free = all.flatMap(([scene, trees]) => (taken.has(scene) ? [] : trees));
  const isWhole = ({ made }: FoundNode): boolean =>
    made.layers.some(({ script }) => script?.path.endsWith('/beehave_tree.gd'));
  return free.find(isWhole) ?? free[0];
});
