// The scripts and scenes that new nodes need, and their declarations.
import { type Header, tasksByName } from '../../../model/header.ts';
import type { PortDeclaration } from '../../../model/ports.ts';
import type { TaskDeclaration, TreeNode } from '../../../model/project.ts';
import { withoutFolder } from '../../../model/text-file.ts';
import { beehaveNodes } from '../node-set.ts';
import { WEIGHT } from '../nodes/record.ts';
import { skeleton } from './gdscript.ts';
import { type Library, isGdScriptFile } from './library.ts';
import { rootTreeName, unopenedName } from './names.ts';
import type { Original } from './original.ts';
import { stemOf } from './paths.ts';
import { propertyName } from './properties.ts';
import { GUESSED } from './read.ts';
import { type Resource, type GodotScene, resourceKey, resourceOf } from './godot-scene.ts';
import { SectionEdit } from './section-edit.ts';
import { type Section, attributeOf } from '../../shared/godot-syntax.ts';
import { mapCalls, quote, typeOfValue } from '../../shared/godot-values.ts';

/** Where a node's code comes from. It has neither a path nor a source if no open file tells. */
export type NodeSource = Partial<Resource> & { readonly unlocated?: string };

function scriptSource(name: string, scene: GodotScene, library: Library): NodeSource | undefined {
  const isIt =
    ({ file }: GodotScene) =>
    (resource: Resource): boolean =>
      /\.(gd|cs)$/.test(resource.path) &&
      stemOf(resource.path) === name &&
      (resource.source !== undefined || resource.call.startsWith('Ext') || file === scene.file) &&
      !['builtIn', 'blackboard', 'other'].includes(library.meaningOf(resource, file).kind);
  const own = [...scene.resources.values()].find(isIt(scene));
  if (own) return own;
  const used = library.scenes
    .flatMap((other) => [...other.resources.values()].filter(isIt(other)))
    .find(({ path, source }) => source !== undefined || path.startsWith('res://'));
  if (used) return { path: used.path, source: used.source };
  const file = library.files.find((other) => isGdScriptFile(other) && stemOf(other.name) === name);
  return file && { path: library.resourcePath(file), unlocated: withoutFolder(file.name) };
}

function sceneSource(name: string, scene: GodotScene, library: Library): NodeSource | undefined {
  const isIt =
    (user: GodotScene) =>
    (resource: Resource): boolean => {
      const opened = /\.t?scn$/.test(resource.path) ? library.sceneAt(resource, user.file) : null;
      return (
        opened !== null &&
        name === ((opened && rootTreeName(opened, library)) ?? unopenedName(resource.path, library))
      );
    };
  const own = [...scene.resources.values()].find(isIt(scene));
  if (own) return own;
  const used = library.scenes.flatMap((other) => [...other.resources.values()].filter(isIt(other)));
  const opened = library.scenes.find((other) => rootTreeName(other, library) === name);
  const path = used.find((resource) => resource.path.startsWith('res://'))?.path;
  return path
    ? { path }
    : opened && { path: library.resourcePath(opened.file), unlocated: withoutFolder(opened.file.name) };
}

/** Missing for a script or a scene that no open file knows of. */
export function nodeSourceOf(
  { type, name = '' }: TreeNode,
  scene: GodotScene,
  library: Library,
): NodeSource | undefined {
  const script = beehaveNodes.nodeTypes.get(type)?.script;
  if (!script) return (type === 'instance' ? sceneSource : scriptSource)(name, scene, library);
  const own = [...scene.resources.values()].find(({ path }) => path.endsWith(`beehave/${script}`));
  return own ?? { path: library.addonFolder + script };
}

/** Whether the scene at the path is this one, or instances it directly or indirectly. */
export function includesScene(path: string, scene: GodotScene, library: Library): boolean {
  const reached = new Set([library.sceneAt({ path, call: '' }, { name: '', text: '' })]);
  for (const other of reached)
    for (const { instance } of other?.nodes.values() ?? [])
      if (instance) reached.add(library.sceneAt(instance, other!.file));
  return reached.has(scene);
}

/** A name that is safe on any disk, and never a path. */
export function scriptFileName({ type, name }: TreeNode): string {
  return `${(name || type).replaceAll(/[\\/:*?"<>|%\p{Cc}]|^\./gu, '_')}.gd`;
}

/** The script for nodes of one name, with every property that any of them stores. */
export function skeletonFor(uses: readonly TreeNode[], header: Header, library: Library): string {
  const { type, name = '' } = uses[0]!;
  const declared = tasksByName(header).get(name);
  const stored = uses.flatMap(({ ports = [] }) => ports).filter((port) => port.name !== WEIGHT.name);
  const ports = new Map<string, PortDeclaration>();
  for (const port of [
    ...stored.map(({ name: key, value }) => ({ name: key, type: typeOfValue(value) })),
    ...(declared?.ports ?? []),
  ]) {
    const known = ports.get(port.name)?.type;
    const type = known === 'float' && port.type === 'int' ? known : (port.type ?? known ?? 'String');
    ports.set(port.name, { ...port, name: propertyName(port.name), type });
  }
  const parentKind = type === 'custom_composite' ? 'composite' : type === 'custom_decorator' && 'decorator';
  const task: TaskDeclaration = {
    name,
    kind: parentKind || (declared?.kind === 'condition' ? 'condition' : 'action'),
    description: declared?.description?.startsWith(GUESSED) ? undefined : declared?.description,
    parameters: [],
    ports: [...ports.values()],
  };
  return skeleton(task, library.addonFolder);
}

/** The declarations that a scene gains. */
export class NewResources {
  readonly external: string[] = [];
  readonly embedded: string[] = [];
  readonly #scene: GodotScene;
  readonly #lineEnd: string;
  readonly #calls = new Map<string, string>();
  /** The id of each restored resource, by its path or, if it is embedded, its text. */
  readonly #restored = new Map<string, string>();
  readonly #newKeys = new Set<string>();

  constructor(scene: GodotScene, lineEnd: string) {
    this.#scene = scene;
    this.#lineEnd = lineEnd;
  }

  #isTaken(tag: string, id: string): boolean {
    return this.#scene.resources.has(resourceKey({ tag }, id)) || this.#newKeys.has(resourceKey({ tag }, id));
  }

  /** A value from a node's original, with the resources that it names declared again. */
  restored(value: string, original: Original): string {
    const restore =
      (tag: string) =>
      (id: string): string => {
        const section = original.resources.get(resourceKey({ tag }, id));
        return section ? this.#restore(section, id, original) : id;
      };
    return mapCalls(
      mapCalls(value, 'ExtResource', restore('ext_resource')),
      'SubResource',
      restore('sub_resource'),
    );
  }

  #restore(section: Section, oldId: string, original: Original): string {
    const { tag } = section;
    const identityOf = (of: Section, text: string): string =>
      tag === 'ext_resource' ? resourceOf(of).path : text.slice(of.from, of.end).replaceAll('\r\n', '\n');
    const identity = identityOf(section, original.text);
    const present = this.#scene.sections.find(
      (other) => other.tag === tag && identityOf(other, this.#scene.file.text) === identity,
    );
    const known = attributeOf(present, 'id') ?? this.#restored.get(identity);
    if (known !== undefined) return known;
    let id = oldId;
    while (this.#isTaken(tag, id)) id += '_';
    this.#restored.set(identity, id);
    this.#newKeys.add(resourceKey(section, id));
    const text = this.restored(original.text.slice(section.from, section.end), original);
    const edit = SectionEdit.of(text.replaceAll('\n', this.#lineEnd));
    edit.setAttribute('id', quote(id));
    (tag === 'ext_resource' ? this.external : this.embedded).push(edit.print(this.#lineEnd));
    return id;
  }

  /** Declares the resource if need be, and returns the call that refers to it. It never invents a uid. */
  callFor({ call, path = '', source }: NodeSource, type: 'Script' | 'PackedScene'): string {
    if (call ?? this.#calls.has(path)) return call ?? this.#calls.get(path)!;
    const tag = source === undefined ? 'ext_resource' : 'sub_resource';
    const idOf = (number: number): string => `${number}_${stemOf(path).replaceAll(/\W/g, '')}`;
    let number =
      [...this.#scene.resources.keys()].filter((key) => key.startsWith('ext')).length + this.#calls.size + 1;
    while (this.#isTaken(tag, idOf(number))) number += 1000;
    this.#newKeys.add(resourceKey({ tag }, idOf(number)));
    const id = quote(idOf(number));
    if (source === undefined) this.external.push(`[${tag} type="${type}" path=${quote(path)} id=${id}]`);
    else {
      const lines = [
        `[${tag} type="GDScript" id=${id}]`,
        `resource_name = ${quote(stemOf(path))}`,
        `script/source = ${quote(source)}`,
      ];
      this.embedded.push(lines.join(this.#lineEnd));
    }
    return this.#calls.set(path, `${source === undefined ? 'Ext' : 'Sub'}Resource(${id})`).get(path)!;
  }
}
