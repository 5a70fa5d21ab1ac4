// Whatever names a node by its path, and what becomes of that when nodes are moved, renamed or deleted.
import { memoByIdentity } from '../../../model/memo.ts';
import { withoutFolder } from '../../../model/text-file.ts';
import type { Old, Placed } from './arrange.ts';
import { instantiate, layerIn, wayTo } from './instantiate.ts';
import type { Library } from './library.ts';
import { joinPath, pathsUpFrom, relativePath, segmentsOf, splitNodePath } from './paths.ts';
import type { GodotScene } from './godot-scene.ts';
import { attributeOf, entryOf } from '../../shared/godot-syntax.ts';
import { callsIn } from '../../shared/godot-values.ts';

export class Links {
  readonly #old: ReadonlyMap<string, Old>;
  readonly #placed: ReadonlyMap<Old | undefined, Placed>;
  readonly #unique: ReadonlyMap<string, Old>;
  readonly #claimed = new Set<string | undefined>();

  constructor(old: ReadonlyMap<string, Old>, placed: readonly Placed[]) {
    this.#old = old;
    this.#placed = new Map(placed.map((item) => [item.old, item]));
    const unique = [...old.values()].filter(
      ({ written }) => entryOf(written?.section, 'unique_name_in_owner') === 'true',
    );
    this.#unique = new Map(unique.map((item) => [`%${item.name}`, item]));
    for (const item of unique) this.#claimed.add(this.placeOf(item)?.name);
  }

  /** Whether a new node may have this as its unique name. Only the first to ask may. */
  claimUniqueName(name: string): boolean {
    return !this.#claimed.has(name) && !!this.#claimed.add(name);
  }

  placeOf(old: Old): Placed | undefined {
    return this.#placed.get(old);
  }

  /** The nearest known node on an old path, unless the path leads nowhere. It may go on into another scene. */
  #target(path: string): Old | undefined {
    const nearest = this.#old.get(pathsUpFrom(path).find((step) => this.#old.has(step)) ?? '');
    const { written } = nearest ?? {};
    const goesOn = !written || written.instance || written.isOverride || path.startsWith('..');
    return nearest?.path === path || goesOn ? nearest : undefined;
  }

  /** The new form of an old path from the root, or nothing if its node has been deleted. */
  follow(path: string): string | undefined {
    const target = this.#target(joinPath(path));
    if (!target || path.startsWith('..')) return path;
    const placed = this.placeOf(target);
    if (placed?.path === target.path) return path;
    return placed && joinPath(placed.path, relativePath(target.path, joinPath(path)));
  }

  /** The text of a `NodePath` whose owner goes from one path to another, or nothing if its node has been deleted. */
  retarget(text: string, from: string, to: string): string | undefined {
    const [way, property] = splitNodePath(text);
    const [first = '', ...rest] = segmentsOf(way);
    const unique = this.#unique.get(first);
    if (way === '' || way.startsWith('/') || (first.startsWith('%') && !unique)) return text;
    const before = unique ? joinPath(unique.path, ...rest) : joinPath(from, way);
    if (!this.#target(before)) return text;
    const after = this.follow(before);
    const anchor = unique && this.placeOf(unique);
    if (after === undefined) return undefined;
    if (anchor && joinPath(anchor.path, ...rest) === after)
      return [`%${anchor.name}`, ...rest].join('/') + property;
    return !unique && joinPath(to, way) === after ? text : relativePath(to, after) + property;
  }

  /** Whether an old path from `from` names a node that the file knows. */
  resolves(text: string, from: string): boolean {
    const [way] = splitNodePath(text);
    return this.#unique.has(segmentsOf(way)[0] ?? '') || !!this.#target(joinPath(from, way));
  }
}

/** Animations and replication lists name nodes from a root that their player chooses. */
export function trackRoots(scene: GodotScene): string[] {
  const roots = [...scene.nodes.values()].flatMap(({ section, path }) => {
    if (!/^(AnimationPlayer|AnimationTree|MultiplayerSynchronizer)$/.test(attributeOf(section, 'type') ?? ''))
      return [];
    const [root = '..'] = callsIn(entryOf(section, 'root_node') ?? entryOf(section, 'root_path'), 'NodePath');
    return joinPath(path, root);
  });
  return roots.length > 0 ? [...new Set(roots)] : ['.'];
}

function pathsNamedIn({ nodes, sections }: GodotScene): string[] {
  return [
    ...[...nodes.values()].flatMap(({ path, parent, section, isOverride }) => [
      ...(parent === undefined ? [] : [parent]),
      ...(isOverride || section.entries.length > 0 ? [path] : []),
      ...section.entries
        .flatMap(({ value }) => callsIn(value, 'NodePath'))
        .map((text) => joinPath(path, splitNodePath(text)[0])),
    ]),
    ...sections.flatMap((section) =>
      section.tag === 'connection' ? ['from', 'to'].flatMap((key) => attributeOf(section, key) ?? []) : [],
    ),
  ];
}

/** For each scene, the paths in it that another open scene relies on, with that scene's name. */
export const requiredPathsOf = memoByIdentity(
  (library: Library): ReadonlyMap<GodotScene, ReadonlyMap<string, string>> => {
    const requiredPaths = new Map(library.scenes.map((scene) => [scene, new Map<string, string>()]));
    for (const user of library.scenes) {
      const root = instantiate(user, library);
      for (const made of root ? [...new Set(pathsNamedIn(user))].flatMap((path) => wayTo(root, path)) : []) {
        for (const { scene } of made.layers)
          if (scene !== user)
            requiredPaths.get(scene)!.set(layerIn(made, scene)!.path, withoutFolder(user.file.name));
      }
    }
    return requiredPaths;
  },
);
