// Tells a scene's behaviour trees from its other nodes.
import { LIMITS, formatCount } from '../../../model/limits.ts';
import { memoByIdentity } from '../../../model/memo.ts';
import { InputError } from '../../../model/problem.ts';
import { beehaveNodes } from '../node-set.ts';
import { type Layer, type Made, instantiate, layerIn } from './instantiate.ts';
import type { Library, Meaning } from './library.ts';
import { joinPath, pathsUpFrom } from './paths.ts';
import type { Scene } from './scene.ts';
import { attributeOf } from './syntax.ts';

/** A node of a tree. */
export interface Found {
  readonly made: Made;
  readonly path: string;
  /** It stands for another scene's tree, and this scene adds no node to it. */
  readonly isReference: boolean;
  readonly children: readonly Found[];
}

export function scriptLayer({ layers }: Made): Layer | undefined {
  return layers.findLast(({ script }) => script);
}

export function meaningOf(made: Made, library: Library): Meaning {
  const layer = scriptLayer(made);
  const [first] = made.layers;
  const meaning: Meaning = layer ? library.meaningOf(layer.script!, layer.scene.file) : { kind: 'unknown' };
  if (meaning.kind !== 'unknown') return meaning;
  const isPlainNode = layer && attributeOf(first!.section, 'type') === 'Node';
  const isUnopenedScene = /\.(t?scn)$/i.test(first?.instance?.path ?? '');
  return isPlainNode || isUnopenedScene ? meaning : { kind: 'other' };
}

function isLeaf(meaning: Meaning): boolean {
  if (meaning.kind === 'builtIn') return beehaveNodes.nodeTypes.get(meaning.type)!.children.max === 0;
  return meaning.kind === 'action' || meaning.kind === 'condition';
}

function treesIn(scene: Scene, library: Library, isInstancedInTree: boolean): Found[] {
  const nodes = [...scene.nodes.values()];
  /** The nodes that this file mentions, and their ancestors. */
  const touched = new Set(nodes.flatMap(({ path }) => pathsUpFrom(path)));
  const grown = new Set(
    nodes.flatMap(({ parent, isOverride }) => (parent && !isOverride ? pathsUpFrom(parent) : [])),
  );
  const meaning = memoByIdentity((made: Made) => meaningOf(made, library));
  const isTree = (made: Made): boolean => (meaning(made) as { type?: string }).type === 'beehave_tree';
  const mayBeNode = (made: Made): boolean => !['other', 'blackboard'].includes(meaning(made).kind);
  const isCertain = (made: Made): boolean => mayBeNode(made) && meaning(made).kind !== 'unknown';
  const isTop = (made: Made): boolean =>
    isCertain(made) ||
    (mayBeNode(made) &&
      made.children.some(isCertain) &&
      made.children.every((child) => mayBeNode(child) && !isTree(child)));
  const [tops, inTree] = [[] as Found[], new Set<string>()];

  const take = (made: Made, path: string, depth: number): Found => {
    const place = { file: scene.file.name, line: layerIn(made, scene)?.section.line };
    if (depth > LIMITS.nesting)
      throw new InputError(
        'too-large',
        `The tree nests deeper than the limit of ${LIMITS.nesting} levels.`,
        place,
      );
    if (inTree.add(path).size > LIMITS.nodes)
      throw new InputError(
        'too-large',
        `The scene passes the limit of ${formatCount(LIMITS.nodes)} nodes.`,
        place,
      );
    const maker = made.layers.findLast(({ isOverride }) => !isOverride);
    const hasOwnScript = made.layers.slice(made.layers.indexOf(maker!)).some(({ script }) => script);
    const isAddedTo = made.of ? grown.has(path) : made.children.some(mayBeNode);
    const isReference = !!maker?.instance && !hasOwnScript && !isAddedTo;
    const below = isReference || isLeaf(meaning(made)) ? [] : made.children.filter(mayBeNode);
    const children = below.map((child) => take(child, joinPath(path, child.name), depth + 1));
    return { made, path, isReference, children };
  };

  const search = (made: Made, path: string, isBelowReference: boolean): void => {
    if (!touched.has(path)) return;
    const isOwn = !isBelowReference || layerIn(made, scene)?.isOverride === false;
    const isUsed = path === '.' && isInstancedInTree && mayBeNode(made);
    if (!inTree.has(path) && isOwn && (isTop(made) || isUsed)) tops.push(take(made, path, 1));
    for (const child of made.children)
      search(child, joinPath(path, child.name), isBelowReference || inTree.has(path));
  };

  const root = instantiate(scene, library);
  if (root) search(root, '.', false);
  return tops;
}

export function foundBelow(found: Found): Found[] {
  return [found, ...found.children.flatMap(foundBelow)];
}

/** The trees of each open scene. A scene of one unknown script is a tree only because another uses it as one. */
export const treesByScene = memoByIdentity((library: Library): ReadonlyMap<Scene, readonly Found[]> => {
  const trees = new Map(library.scenes.map((scene) => [scene, treesIn(scene, library, false)]));
  const pending = [...trees.values()].flat();
  for (const top of pending) {
    for (const { made, isReference } of foundBelow(top)) {
      if (!isReference || !made.of || trees.get(made.of)![0]?.path === '.') continue;
      trees.set(made.of, treesIn(made.of, library, true));
      if (trees.get(made.of)![0]?.path === '.') pending.push(...trees.get(made.of)!);
    }
  }
  return trees;
});
