// A scene's nodes as Godot would make them, with those of the instanced and inherited scenes that are open.
import { LIMITS, formatCount } from '../../../model/limits.ts';
import { memoByIdentity } from '../../../model/memo.ts';
import { InputError } from '../../../model/problem.ts';
import type { Library } from './library.ts';
import { joinPath, pathsUpFrom, segmentsOf } from './paths.ts';
import { liveEntries } from './properties.ts';
import type { NodeSection, GodotScene } from './godot-scene.ts';
import { attributeOf } from '../../shared/godot-syntax.ts';

export interface Layer extends NodeSection {
  readonly scene: GodotScene;
}

export interface InstancedNode {
  name: string;
  /** The sections that define or override it, the innermost scene's first. None if it is only named as a parent. */
  readonly layers: readonly Layer[];
  /** Shared with the instanced scene until this scene overrides one of them. */
  children: readonly InstancedNode[];
  /** For an instance, the scene, if it is open. */
  readonly of?: GodotScene;
}

const madeIn = memoByIdentity((_: Library) => new Map<GodotScene, InstancedNode | undefined>());

/** Missing for a scene without nodes, and where a scene would hold itself. */
export function instantiate(scene: GodotScene, library: Library, depth = 0): InstancedNode | undefined {
  const cache = madeIn(library);
  if (cache.has(scene)) return cache.get(scene);
  if (depth > LIMITS.nesting) {
    const message = `Scenes instance each other deeper than the limit of ${formatCount(LIMITS.nesting)} levels.`;
    throw new InputError('too-large', message, { file: scene.file.name });
  }
  cache.set(scene, undefined);
  /** The nodes that are this scene's own copies, and so may be changed. */
  const owned = new Map<string, InstancedNode & { layers: Layer[]; children: InstancedNode[] }>();
  const own = (path: string, made: InstancedNode): InstancedNode =>
    owned.set(path, { ...made, layers: [...made.layers], children: [...made.children] }).get(path)!;
  const reach = (path: string): void => {
    for (const step of owned.has(path) ? [] : pathsUpFrom(path).toReversed()) {
      if (owned.has(step)) continue;
      const [{ children }, name] = [owned.get(joinPath(step, '..'))!, segmentsOf(step).at(-1)!];
      const position = children.findIndex((child) => child.name === name);
      children[position < 0 ? children.length : position] = own(
        step,
        children[position] ?? { name, layers: [], children: [] },
      );
    }
  };
  for (const node of scene.nodes.values()) {
    const { name, path, parent, instance, isOverride, section } = node;
    const layer = { ...node, scene };
    if (isOverride && parent !== undefined) {
      reach(path);
      owned.get(path)!.layers.push(layer);
      continue;
    }
    const of = instance && library.sceneAt(instance, scene.file);
    const inner = of && instantiate(of, library, depth + 1);
    const made = own(path, {
      name,
      layers: [...(inner?.layers ?? []), layer],
      children: inner?.children ?? [],
      of,
    });
    if (parent === undefined) continue;
    reach(parent);
    const { children } = owned.get(parent)!;
    const index = Number(attributeOf(section, 'index') ?? -1);
    children.splice(index >= 0 ? index : children.length, 0, made);
  }
  cache.set(scene, owned.get('.'));
  return owned.get('.');
}

export function layerIn(made: InstancedNode, scene: GodotScene): Layer | undefined {
  return made.layers.findLast((layer) => layer.scene === scene);
}

/** Each stored property with the value that wins. */
export function propertiesOf(layers: readonly Layer[]): Map<string, string> {
  return new Map(layers.flatMap(({ section }) => liveEntries(section).map(({ key, value }) => [key, value])));
}

/** The node at a path below `made`, after all those on the way. It stops where the path leaves what is known. */
export function wayTo(made: InstancedNode, path: string): InstancedNode[] {
  const way = [made];
  for (const name of segmentsOf(path)) {
    const next = way.at(-1)!.children.find((child) => child.name === name);
    if (!next) break;
    way.push(next);
  }
  return way;
}
