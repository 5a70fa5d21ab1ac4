// One scene file, without the scenes that it instances or inherits.
import { LIMITS, formatCount } from '../../../model/limits.ts';
import { memoByIdentity } from '../../../model/memo.ts';
import { InputError } from '../../../model/problem.ts';
import type { TextFile } from '../../../model/text-file.ts';
import { joinPath, pathsUpFrom, segmentsOf } from './paths.ts';
import { type Section, attributeOf, entryOf, fieldNamed, parseSections } from '../../shared/godot-syntax.ts';
import { callsIn, unquote } from '../../shared/godot-values.ts';

/** A script or a scene that a node uses. An embedded script has a `source`, and its name for a path. */
export interface Resource {
  readonly path: string;
  readonly uid?: string;
  readonly source?: string;
  /** What refers to it in its scene. */
  readonly call: string;
}

export interface NodeSection {
  readonly section: Section;
  readonly name: string;
  readonly path: string;
  /** The root has none. */
  readonly parent?: string;
  readonly script?: Resource;
  readonly instance?: Resource;
  /** It only sets properties of a node that another scene makes. */
  readonly isOverride: boolean;
}

export interface GodotScene {
  readonly file: TextFile;
  readonly uid?: string;
  readonly sections: readonly Section[];
  /** By path, in the file's order. */
  readonly nodes: ReadonlyMap<string, NodeSection>;
  /** By `resourceKey`. */
  readonly resources: ReadonlyMap<string, Resource>;
}

/** Room for the nodes above a tree. */
const DEEPEST = LIMITS.nesting + 100;

export function resourceKey({ tag }: Pick<Section, 'tag'>, id: string | undefined): string {
  return `${tag} ${id}`;
}

export function resourceKeysIn(value: string | undefined): string[] {
  return [
    ...callsIn(value, 'ExtResource').map((id) => resourceKey({ tag: 'ext_resource' }, id)),
    ...callsIn(value, 'SubResource').map((id) => resourceKey({ tag: 'sub_resource' }, id)),
  ];
}

export function resourceOf(section: Section): Resource {
  const id = fieldNamed(section.attributes, 'id')?.value;
  if (section.tag === 'ext_resource') {
    const [path = '', uid] = [attributeOf(section, 'path'), attributeOf(section, 'uid')];
    return { path, uid, call: `ExtResource(${id})` };
  }
  const text = (key: string): string | undefined => unquote(entryOf(section, key));
  const name = text('resource_name') || attributeOf(section, 'id');
  const path = text('metadata/__load_path__') ?? `${name}.gd`;
  return { path, source: text('script/source'), call: `SubResource(${id})` };
}

function parseScene(file: TextFile): GodotScene {
  const fail = (message: string, { line }: Section, code = 'malformed'): never => {
    throw new InputError(code, message, { file: file.name, line });
  };
  const sections = parseSections(file);
  const [head] = sections;
  if (head && head.tag !== 'gd_scene')
    fail(`A scene begins with [gd_scene], but this has [${head.tag}].`, head);
  if (Number(attributeOf(head, 'format')) < 3)
    fail('This is a Godot 3 scene. Open and save it in Godot 4 first.', head!, 'unknown-format');
  const resources = new Map<string, Resource>();
  const nodes = new Map<string, NodeSection>();
  const used = (value: string | undefined, section: Section): Resource | undefined => {
    const [key] = resourceKeysIn(value);
    return key
      ? (resources.get(key) ?? fail(`${value} is not declared above this node.`, section))
      : undefined;
  };
  for (const section of sections) {
    if (section.tag === 'ext_resource' || section.tag === 'sub_resource')
      resources.set(resourceKey(section, attributeOf(section, 'id')), resourceOf(section));
    if (section.tag !== 'node') continue;
    const name = attributeOf(section, 'name') || fail('This node has no name.', section);
    if (/\/|^\.\.?$/.test(name)) fail(`A node cannot be named "${name}".`, section);
    const above = attributeOf(section, 'parent');
    if ((above === undefined) !== (nodes.size === 0))
      fail(`The first node is the scene's root, and it alone has no parent. "${name}" breaks that.`, section);
    const parent = above === undefined ? undefined : joinPath(above);
    const path = parent === undefined ? '.' : joinPath(parent, name);
    if (segmentsOf(path).length > DEEPEST)
      fail(`The nodes nest deeper than the limit of ${LIMITS.nesting} levels.`, section, 'too-large');
    if (nodes.size >= LIMITS.nodes)
      fail(`The scene passes the limit of ${formatCount(LIMITS.nodes)} nodes.`, section, 'too-large');
    if (nodes.has(path))
      fail(
        `Line ${nodes.get(path)!.section.line} has a sibling named "${name}" too. Rename one of them.`,
        section,
      );
    if (parent !== undefined && !nodes.has(parent)) {
      const nearest = nodes.get(pathsUpFrom(parent).find((other) => nodes.has(other))!)!;
      if (!nearest.instance && !nearest.isOverride)
        fail(`The parent of "${name}", "${parent}", is not declared above it.`, section);
    }
    const instance = used(attributeOf(section, 'instance'), section);
    const isOverride = !['type', 'instance', 'instance_placeholder'].some((key) => attributeOf(section, key));
    const script = used(entryOf(section, 'script'), section);
    nodes.set(path, { section, name, path, parent, script, instance, isOverride });
  }
  return { file, uid: attributeOf(head, 'uid'), sections, nodes, resources };
}

/** The scene, or why it cannot be read. */
export const sceneOf = memoByIdentity((file: TextFile): GodotScene | InputError => {
  try {
    return parseScene(file);
  } catch (error) {
    if (error instanceof InputError) return error;
    // Patterns run out of room at some millions of escapes or comments in a row.
    if (error instanceof RangeError)
      return new InputError('too-large', 'A string or a run of comments is too long to read.', {
        file: file.name,
      });
    throw error;
  }
});
