// A node that leaves its scene takes its own sections along, as its `original`: the scene drops the resources
// that nothing uses, and Godot does too, so nothing else would say which script the node had.
import type { Base } from '../../../model/dialect.ts';
import { memoByIdentity } from '../../../model/memo.ts';
import { InputError } from '../../../model/problem.ts';
import type { TreeNode } from '../../../model/project.ts';
import { type TextFile, withoutFolder } from '../../../model/text-file.ts';
import { beehaveNodes } from '../node-set.ts';
import { isPluginFile, isGdScriptFile } from './library.ts';
import { joinPath, stemOf } from './paths.ts';
import type { Origin } from './read.ts';
import { type GodotScene, resourceKey, resourceKeysIn, resourceOf, sceneOf } from './godot-scene.ts';
import { mapCalls } from '../../shared/godot-values.ts';
import { type Section, attributeOf, entryOf, parseSections } from '../../shared/godot-syntax.ts';

/** A node's `original`, read. */
export interface Original {
  readonly text: string;
  /** By `resourceKey`. */
  readonly resources: ReadonlyMap<string, Section>;
  readonly own: Section;
  /** Where the node stood in its scene. */
  readonly path: string;
  /** Those that set properties inside an instance. */
  readonly overrides: readonly Section[];
  /** Its connections, and the mark of an editable instance. */
  readonly links: readonly Section[];
}

export function keysUsedBy({ attributes, entries }: Section): string[] {
  return [...attributes, ...entries].flatMap(({ value }) => resourceKeysIn(value));
}

function resourcesIn(sections: readonly Section[]): Map<string, Section> {
  const declared = sections.filter(({ tag }) => tag.endsWith('_resource'));
  return new Map(declared.map((section) => [resourceKey(section, attributeOf(section, 'id')), section]));
}

const resourcesOf = memoByIdentity((base: Base) =>
  resourcesIn((sceneOf(base as Base & TextFile) as GodotScene).sections),
);

/** Godot renumbers resources as it likes, so each is told by its path or, if it is embedded, by what it holds. */
export function spelledOut(value: string, base: Base): string {
  const seen = new Set<Section>();
  const spell = (text: string): string =>
    mapCalls(
      mapCalls(text, 'ExtResource', describe('ext_resource')),
      'SubResource',
      describe('sub_resource'),
    );
  const describe =
    (tag: string) =>
    (id: string): string => {
      const section = resourcesOf(base).get(resourceKey({ tag }, id));
      if (!section) return id;
      if (tag === 'ext_resource') return resourceOf(section).path;
      // One that is used again is not spelled out again, which bounds the text.
      const entries = seen.has(section) ? [] : section.entries;
      seen.add(section);
      const fields = entries.map(
        ({ key, value: inner }) => `, ${key} = ${spell(inner).replaceAll('"', "'")}`,
      );
      return `${attributeOf(section, 'type')}${fields.join('')}`;
    };
  return spell(value);
}

export function pathOf(section: Section): string {
  const parent = attributeOf(section, 'parent');
  return parent === undefined ? '.' : joinPath(parent, attributeOf(section, 'name') ?? '');
}

const originsOf = memoByIdentity(({ memo = '[]' }: Base) => JSON.parse(memo) as Origin[]);

/**
 * A node that the base lacks counts as a copy of one with its kind and name. If only the kind matches, it gets
 * just the script.
 */
export function originalOf(node: TreeNode, base: Base): string | undefined {
  const file = base as Base & TextFile;
  if (isGdScriptFile(file) || isPluginFile(file)) return undefined;
  const [scene, origins] = [sceneOf(file) as GodotScene, originsOf(base)];
  const twins = origins.filter(
    ({ type, name }) => type === node.type && name === node.name && name !== undefined,
  );
  const origin = origins[base.ids.indexOf(node.id)] ?? twins.find(({ label }) => label === node.label);
  const written = scene.nodes.get((origin ?? twins[0])?.path ?? '');
  if (!written) return undefined;
  const { path, section, script, instance } = written;
  const isInside = (inner: string | undefined): boolean =>
    inner === path || (!!instance && !!inner?.startsWith(`${path}/`));
  const isOwn = (other: Section): boolean =>
    other.tag === 'node'
      ? other === section || (isInside(pathOf(other)) && scene.nodes.get(pathOf(other))!.isOverride)
      : ['connection', 'editable'].includes(other.tag) &&
        ['from', 'to', 'path'].some((key) => isInside(attributeOf(other, key)));
  const own = origin ? scene.sections.filter(isOwn) : [];
  const bare = `[node name="Node"${script || !instance ? `]\nscript = ${script?.call ?? 'null'}` : ` instance=${instance.call}]`}`;
  const resources = resourcesIn(scene.sections);
  const typed = (node.ports ?? []).map(({ value }) => value);
  const used = new Set([
    ...own.flatMap(keysUsedBy),
    ...[...typed, script?.call, instance?.call].flatMap(resourceKeysIn),
  ]);
  for (const key of used)
    if (resources.has(key)) for (const inner of keysUsedBy(resources.get(key)!)) used.add(inner);
  const sections = [...[...resources].flatMap(([key, resource]) => (used.has(key) ? resource : [])), ...own];
  const texts = sections.map(({ from, end }) => base.text.slice(from, end).replaceAll('\r\n', '\n'));
  return [...texts, ...(origin ? [] : [bare])].join('\n');
}

/** Undefined for text that does not parse, as after an edit by hand. */
export const readOriginal = memoByIdentity(({ original: text }: TreeNode): Original | undefined => {
  try {
    const sections = text ? parseSections({ name: '', text }) : [];
    const [own, ...overrides] = sections.filter(({ tag }) => tag === 'node');
    const links = sections.filter(({ tag }) => tag === 'connection' || tag === 'editable');
    return own && { text: text!, resources: resourcesIn(sections), own, path: pathOf(own), overrides, links };
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
});

/** What refers to the script or the scene that the node had, unless it has since been given another. */
export function originalSource(
  node: TreeNode,
): { original: Original; call: string; isScene: boolean } | undefined {
  const [original, { type, name = '' }] = [readOriginal(node), node];
  const script = entryOf(original?.own, 'script');
  const call = script ?? original?.own.attributes.find(({ key }) => key === 'instance')?.value;
  const section = original?.resources.get(resourceKeysIn(call)[0] ?? '');
  if (!section) return undefined;
  const [{ path }, builtIn] = [resourceOf(section), beehaveNodes.nodeTypes.get(type)?.script];
  const isSame = builtIn
    ? path.endsWith(`beehave/${builtIn}`)
    : [withoutFolder(name), stemOf(name)].includes(stemOf(path));
  return isSame && !(script && type === 'instance')
    ? { original: original!, call: call!, isScene: !script }
    : undefined;
}
