// What a node that returns to a scene gets back from its `original`, beside its script and its properties.
import type { Placed } from './arrange.ts';
import type { Writing } from './node-writer.ts';
import { type Original, originalSource, pathOf, readOriginal } from './original.ts';
import { joinPath, pathsUpFrom, relativePath } from './paths.ts';
import { SectionEdit } from './section-edit.ts';
import { type Section, attributeOf } from '../../shared/godot-syntax.ts';
import { quote } from '../../shared/godot-values.ts';

/** The `original` of a node that returns to the scene. A node that never left has none. */
export function returningOriginal({ node, old }: Placed): Original | undefined {
  return node && !old ? readOriginal(node) : undefined;
}

/** Its groups, its metadata and, unless another node has taken that, its unique name. */
export function restoreMarks(
  edit: SectionEdit,
  { name, node }: Placed,
  original: Original,
  writing: Writing,
): void {
  edit.setAttribute('groups', original.own.attributes.find(({ key }) => key === 'groups')?.value);
  for (const { key, value } of original.own.entries) {
    if (key === 'metadata/_custom_type_script' && !originalSource(node!)) continue;
    const isKept =
      key === 'unique_name_in_owner' ? writing.links.claimUniqueName(name) : key.startsWith('metadata/');
    if (isKept) edit.setEntry(key, writing.resources.restored(value, original));
  }
}

function copyOf(
  { from, end }: Section,
  original: Original,
  { resources, lineEnd }: Writing,
  gap: string,
): SectionEdit {
  return SectionEdit.of(
    gap + resources.restored(original.text.slice(from, end), original).replaceAll('\n', lineEnd),
  );
}

/** The sections that set properties inside a returning instance. */
export function restoredOverrides({ path }: Placed, original: Original, writing: Writing): SectionEdit[] {
  return original.overrides.map((section) => {
    const edit = copyOf(section, original, writing, writing.lineEnd.repeat(2));
    edit.setAttribute('parent', quote(joinPath(path, relativePath(original.path, pathOf(section)), '..')));
    return edit;
  });
}

/** The connections and editable marks of returning nodes, where all the nodes that they name are in the scene. */
export function restoredLinks(placed: readonly Placed[], writing: Writing): string[] {
  const returning = placed.flatMap((item) => {
    const original = returningOriginal(item);
    return original ? { original, path: item.path } : [];
  });
  const moves = new Map(returning.map(({ original, path }) => [original.path, path]));
  const texts = returning.flatMap(({ original, path: now }) => {
    const follow = (path: string): string | undefined => {
      const top = pathsUpFrom(path).find(
        (step) => step === original.path || (step === path && moves.has(step)),
      );
      if (top) return joinPath(top === original.path ? now : moves.get(top)!, relativePath(top, path));
      return writing.scene.nodes.has(path) ? writing.links.follow(path) : undefined;
    };
    return original.links.flatMap((section) => {
      const edit = copyOf(section, original, writing, writing.lineEnd);
      for (const key of section.tag === 'editable' ? ['path'] : ['from', 'to']) {
        const path = follow(attributeOf(section, key) ?? '.');
        if (path === undefined) return [];
        edit.setAttribute(key, quote(path));
      }
      return edit.print(writing.lineEnd);
    });
  });
  return [...new Set(texts)];
}
