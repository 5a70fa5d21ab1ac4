// Tells a scene's behaviour trees from its other nodes.
import { LIMITS, formatCount } from '../../../model/limits.ts';
import { branchNodes } from '../../../model/lookup.ts';
import { memoByIdentity } from '../../../model/memo.ts';
import { InputError } from '../../../model/problem.ts';
import { beehaveNodes } from '../node-set.ts';
import { type Layer, type InstancedNode, instantiate, layerIn } from './instantiate.ts';
import type { Library, Meaning } from './library.ts';
import { joinPath, pathsUpFrom } from './paths.ts';
import type { GodotScene } from './godot-scene.ts';
import { attributeOf } from '../../shared/godot-syntax.ts';

/** A node of a tree. */
export interface FoundNode {
  readonly made: InstancedNode;
  readonly path: string;
  /** It stands for another scene's tree, and this scene adds no node to it. */
  readonly isReference: boolean;
  readonly children: readonly FoundNode[];
}

export function scriptLayer({ layers }: InstancedNode): Layer | undefined {
  return layers.findLast(({ script }) => script);
}

export function meaningOf(made: InstancedNode, library: Library): Meaning {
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

function treesIn(scene: GodotScene, library: Library, isInstancedInTree: boolean): FoundNode[] {
  const nodes = [...scene.nodes.values()];
  /** The nodes that this file mentions, and their ancestors. */
  const touched = new Set(nodes.flatMap(({ path }) => pathsUpFrom(path)));
  const grown = new Set(
    nodes.flatMap(({ parent, isOverride }) => (parent && !isOverride ? pathsUpFrom(parent) : [])),
  );
  const meaning = memoByIdentity((made: InstancedNode) => meaningOf(made, library));
  const isTree = (made: InstancedNode): boolean =>
    (meaning(made) as { type?: string }).type === 'beehave_tree';
  const mayBeNode = (made: InstancedNode): boolean => !['other', 'blackboard'].includes(meaning(made).kind);
  const isCertain = (made: InstancedNode): boolean => mayBeNode(made) && meaning(made).kind !== 'unknown';
  const isTop = (made: InstancedNode): boolean =>
    isCertain(made) ||
    (mayBeNode(made) &&
      made.children.some(isCertain) &&
      made.children.every((child) => mayBeNode(child) && !isTree(child)));
  const [tops, inTree] = [[] as FoundNode[], new Set<string>()];

  const toFoundNode = (made: InstancedNode, path: string, depth: number): FoundNode => {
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
    const children = below.map((child) => toFoundNode(child, joinPath(path, child.name), depth + 1));
    return { made, path, isReference, children };
  };

  const search = (made: InstancedNode, path: string, isBelowReference: boolean): void => {
    if (!touched.has(path)) return;
    const isOwn = !isBelowReference || layerIn(made, scene)?.isOverride === false;
    const isUsed = path === '.' && isInstancedInTree && mayBeNode(made);
    if (!inTree.has(path) && isOwn && (isTop(made) || isUsed)) tops.push(toFoundNode(made, path, 1));
    for (const child of made.children)
      search(child, joinPath(path, child.name), isBelowReference || inTree.has(path));
  };

  const root = instantiate(scene, library);
  if (root) search(root, '.', false);
  return tops;
}

export function foundBelow(found: FoundNode): FoundNode[] {
  return branchNodes(found);
}

/** The trees of each open scene. A scene of one unknown script is a tree only because another uses it as one. */
export const treesByScene = memoByIdentity(
  (library: Library): ReadonlyMap<GodotScene, readonly FoundNode[]> => {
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
  },
);
