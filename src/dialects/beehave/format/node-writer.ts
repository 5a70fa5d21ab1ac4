// Brings each node's section in line with the node.
import type { Header } from '../../../model/header.ts';
import { type PortDeclaration, portValue } from '../../../model/ports.ts';
import type { TreeNode } from '../../../model/project.ts';
import { beehaveNodes } from '../node-set.ts';
import { WEIGHT } from '../nodes/record.ts';
import type { Old, Placed } from './arrange.ts';
import type { Library } from './library.ts';
import type { Links } from './links.ts';
import { type Original, originalSource, pathOf } from './original.ts';
import { relativePath, stemOf } from './paths.ts';
import {
  DESCRIPTION,
  USE_WEIGHTS,
  WEIGHTS,
  isWeight,
  liveEntries,
  portName,
  propertyName,
} from './properties.ts';
import {
  type NewResources,
  type NodeSource,
  scriptFileName,
  skeletonFor,
  nodeSourceOf,
  includesScene,
} from './resources.ts';
import { restoreMarks, restoredOverrides, returningOriginal } from './restore.ts';
import { type GodotScene, resourceKeysIn } from './godot-scene.ts';
import { SectionEdit } from './section-edit.ts';
import { type Field, type Section, attributeOf, entryOf, fieldNamed } from '../../shared/godot-syntax.ts';
import { callsIn, mapCalls, parseValue, quote } from '../../shared/godot-values.ts';

export interface Writing {
  readonly scene: GodotScene;
  readonly library: Library;
  readonly header: Header;
  readonly lineEnd: string;
  /** No file holds the scene yet, so the scripts that it lacks will be made beside it. */
  readonly isNew: boolean;
  readonly links: Links;
  readonly resources: NewResources;
  /** The tree nodes that were there, and those that will be, by `kindOf`. */
  readonly oldUses: ReadonlyMap<string, readonly Old[]>;
  readonly uses: ReadonlyMap<string, readonly TreeNode[]>;
  /** The trees' nodes that have an original, loose ones too, by `kindOf`. */
  readonly originals: ReadonlyMap<string, readonly TreeNode[]>;
  refuse(reason: string): void;
}

export function kindOf({ type, name }: Pick<TreeNode, 'type' | 'name'>): string {
  return `${type} ${name}`;
}

function nodePathsOf(section: Section | undefined): string[] {
  const listed = parseValue(attributeOf(section, 'node_paths') ?? '');
  return Array.isArray(listed) ? listed.map(String) : [];
}

function weightOf(node: Pick<TreeNode, 'ports'> | undefined): string | undefined {
  return portValue(node?.ports, WEIGHT.name);
}

class NodeWriter {
  readonly #placed: Placed;
  readonly #writing: Writing;
  readonly #original: Original | undefined;
  readonly edit: SectionEdit;

  constructor(placed: Placed, writing: Writing) {
    const [written, { scene, lineEnd }] = [placed.old?.written, writing];
    this.#placed = placed;
    this.#writing = writing;
    this.#original = returningOriginal(placed);
    this.edit = written
      ? new SectionEdit(scene.file.text, written.section)
      : SectionEdit.of(`${lineEnd}${lineEnd}[node name=${quote(placed.name)} type="Node"]`);
  }

  write(index: string | undefined): void {
    const { name, old, node, parent } = this.#placed;
    if (old && name !== old.name) this.edit.setAttribute('name', quote(name));
    if (!old || parent?.path !== old.parent?.path)
      this.edit.setAttribute('parent', parent && quote(parent.path));
    if (index !== attributeOf(this.edit.section, 'index'))
      this.edit.setAttribute('index', index && quote(index));
    const edited = new Set(node ? this.#editedPorts(node).map(propertyName) : []);
    for (const field of old ? this.edit.section.entries : [])
      if (!edited.has(field.key)) this.edit.change(field, this.#retargeted(field.key, field.value, old!));
    if (!node) return;
    if (node.comment !== old?.origin?.comment) {
      const isOwn = !old || entryOf(this.edit.section, DESCRIPTION) !== undefined;
      this.edit.setEntry(DESCRIPTION, node.comment || !isOwn ? quote(node.comment ?? '') : undefined, {
        first: true,
      });
    }
    if (!old?.origin || kindOf(node) !== kindOf(old.origin)) this.#writeKind(node);
    this.#writePorts(node);
    this.#writeWeights(node);
    if (this.#original) restoreMarks(this.edit, this.#placed, this.#original, this.#writing);
  }

  /** The sections that follow its own. */
  overrides(): SectionEdit[] {
    const { node } = this.#placed;
    return this.#original && originalSource(node!)?.isScene
      ? restoredOverrides(this.#placed, this.#original, this.#writing)
      : [];
  }

  /** Whether `overrides` sets this property of a node inside an instance. */
  #isOverridden(node: TreeNode, port: string): boolean {
    const { overrides = [], path = '' } = (originalSource(node)?.isScene && this.#original) || {};
    return overrides.some((section) =>
      section.entries.some(
        ({ key, value }) =>
          port === `${relativePath(path, pathOf(section))}:${key}` && value === portValue(node.ports, port),
      ),
    );
  }

  #refuse(reason: string): void {
    this.#writing.refuse(`"${this.#placed.name}" ${reason}`);
  }

  #retargeted(key: string, value: string, owner: Pick<Old, 'path'>): string {
    return mapCalls(value, 'NodePath', (text) => {
      const changed = this.#writing.links.retarget(text, owner.path, this.#placed.path);
      if (changed === undefined)
        this.#refuse(`points at that node with its property ${key}. Change the property first.`);
      return changed ?? text;
    });
  }

  #twins(node: TreeNode): readonly Old[] {
    return this.#writing.oldUses.get(kindOf(node)) ?? [];
  }

  #nodeSource(node: TreeNode): [NodeSource, isScene: boolean] {
    const { scene, library, header, isNew, uses } = this.#writing;
    const isScene = node.type === 'instance';
    const restored = (from: TreeNode | undefined): [NodeSource, boolean] | undefined => {
      const had = from && originalSource(from);
      return had && [{ call: this.#writing.resources.restored(had.call, had.original) }, had.isScene];
    };
    const nodeSource = nodeSourceOf(node, scene, library);
    if (isScene && nodeSource?.path && includesScene(nodeSource.path, scene, library))
      this.#refuse('would make the scene an instance of itself.');
    // If the scene already uses one of beehave's scripts, that script's path locates the add-on.
    const own = node.name === undefined && nodeSource?.call ? undefined : restored(node);
    if (own) return own;
    for (const { written } of node.name === undefined ? [] : this.#twins(node)) {
      if (written?.script) return [written.script, false];
      if (written?.instance && (isScene || stemOf(written.instance.path) === node.name))
        return [written.instance, true];
    }
    if (nodeSource?.path) return [nodeSource, isScene];
    const shared = restored(this.#writing.originals.get(kindOf(node))?.find(originalSource));
    if (shared) return shared;
    const path = scriptFileName(node);
    if (isNew) return [{ path }, false];
    const was = this.#placed.old?.origin;
    if (nodeSource)
      this.#refuse(
        `needs to know where ${nodeSource.unlocated} is in the Godot project. Open the project’s folder.`,
      );
    else if (isScene)
      this.#refuse(
        `can only be an instance of another scene whose root is a tree’s top, and "${node.name ?? ''}" is none that is open.`,
      );
    else if (was?.type === node.type)
      this.#refuse(`would lose its script ${was.name}.gd, and no ${path} is open. Rename scripts in Godot.`);
    return [{ path, source: skeletonFor(uses.get(kindOf(node))!, header, library) }, false];
  }

  #writeKind(node: TreeNode): void {
    const { old } = this.#placed;
    const [nodeSource, isScene] = this.#nodeSource(node);
    const call = this.#writing.resources.callFor(nodeSource, isScene ? 'PackedScene' : 'Script');
    if (old?.written?.instance && old.children.some((child) => child.origin || this.#hasSections(child)))
      this.#refuse(
        'is an instance whose inner nodes this scene changes, so it cannot become something else.',
      );
    if (isScene && !this.#placed.parent)
      this.#refuse('would make this an inherited scene. Do that in Godot.');
    if (isScene || old?.written?.instance) this.edit.setAttribute('type', isScene ? undefined : '"Node"');
    this.edit.setAttribute('instance', isScene ? call : undefined);
    this.edit.setEntry('script', isScene ? undefined : call, { first: true });
    this.edit.setEntry('metadata/_custom_type_script', undefined);
  }

  #hasSections(old: Old): boolean {
    return !!old.written || old.children.some((child) => this.#hasSections(child));
  }

  /** The ports that changed. One inherited from an instanced scene counts once the node is no longer that instance. */
  #editedPorts(node: TreeNode): string[] {
    const origin = this.#placed.old?.origin;
    const stored = new Set(this.edit.section.entries.map(({ key }) => portName(key)));
    const isSameKind = origin && kindOf(origin) === kindOf(node);
    const before = origin?.ports?.filter(({ name }) => isSameKind || stored.has(name));
    const names = new Set([...(node.ports ?? []), ...(before ?? [])].map(({ name }) => name));
    return [...names].filter(
      (name) => name !== WEIGHT.name && portValue(node.ports, name) !== portValue(before, name),
    );
  }

  #declaredPorts({ type, name }: TreeNode): readonly PortDeclaration[] {
    const task = this.#writing.header.tasks?.find((other) => other.name === name);
    return (task ?? beehaveNodes.nodeTypes.get(type))?.ports ?? [];
  }

  /** Whether Godot hands the script the node itself, and not its path. */
  #takesNode(node: TreeNode, key: string): boolean {
    if (node.type === 'beehave_tree') return key === 'actor' || key === 'blackboard';
    const own = this.#original?.own;
    if (callsIn(entryOf(own, key), 'NodePath').length > 0) return nodePathsOf(own).includes(key);
    const twin = this.#twins(node).find(
      ({ written }) => callsIn(entryOf(written?.section, key), 'NodePath').length > 0,
    );
    if (twin) return nodePathsOf(twin.written?.section).includes(key);
    const declared = this.#declaredPorts(node).find(({ name }) => name === portName(key));
    if (!declared && !this.#writing.isNew)
      this.#refuse(`may take a node or a path as ${key}. Open its script too, which says which.`);
    return !!declared?.type && !declared.type.includes('NodePath');
  }

  /** A value that is as the node's original had it keeps its resources, the targets of its paths and its comment. */
  #valueText(key: string, typed: string, twin: Old | undefined): string {
    const original = this.#original;
    const field = original?.own.entries.find((entry) => entry.key === key && entry.value === typed);
    const owner = field ? original : twin;
    const value = owner ? this.#retargeted(key, typed, owner) : typed.trim();
    if (!original) return value;
    return (
      this.#writing.resources.restored(value, original) +
      (field ? original.text.slice(field.to, field.end) : '')
    );
  }

  #writePorts(node: TreeNode): void {
    const { old } = this.#placed;
    const listed = new Set(nodePathsOf(old?.written?.section));
    const { entries } = this.edit.section;
    const live = liveEntries(this.edit.section);
    // A setter may depend on the properties above it, so they keep Godot's order: the script's, then the weights.
    const declared = this.#declaredPorts(node).map(({ name }) => name);
    const rank = (name: string): number =>
      declared.includes(name) ? declared.indexOf(name) : declared.length;
    const successorOf = (name: string): Field | undefined =>
      live.find(
        (field) =>
          isWeight(field) ||
          (!fieldNamed(live, propertyName(name)) && declared.indexOf(portName(field.key)) > rank(name)),
      );
    for (const name of this.#editedPorts(node).toSorted((first, second) => rank(first) - rank(second))) {
      const [key, typed] = [propertyName(name), portValue(node.ports, name)];
      if (key.includes(':')) {
        if (!this.#isOverridden(node, name))
          this.#refuse(
            `sets ${key} on a node inside its scene. That can be changed or copied only in Godot.`,
          );
        continue;
      }
      if (typed === undefined && entryOf(this.edit.section, key) === undefined)
        this.#refuse(`takes ${key} from another scene. Give it a value instead of removing it.`);
      if (
        resourceKeysIn(typed).some(
          (resource) =>
            !this.#writing.scene.resources.has(resource) && !this.#original?.resources.has(resource),
        )
      ) {
        this.#refuse(`has a resource as ${key} that this scene does not declare.`);
        continue;
      }
      // A copy's paths are still those of the node that it was copied from.
      const twin = old
        ? undefined
        : this.#twins(node).find(({ origin }) => portValue(origin!.ports, name) === typed);
      this.edit.setEntry(key, typed && this.#valueText(key, typed, twin), { before: successorOf(name) });
      // The weights that it dropped are not on the canvas, and must not come back.
      for (const field of key === USE_WEIGHTS ? entries : [])
        if (isWeight(field) && !live.includes(field)) this.edit.change(field, undefined);
      if (callsIn(typed, 'NodePath').length > 0 && this.#takesNode(node, key)) listed.add(key);
      else listed.delete(key);
    }
    if ([...listed].join() === nodePathsOf(old?.written?.section).join()) return;
    this.edit.setAttribute(
      'node_paths',
      listed.size > 0 ? `PackedStringArray(${[...listed].map(quote).join(', ')})` : undefined,
    );
  }

  #writeWeights(node: TreeNode): void {
    const { old, children } = this.#placed;
    const type = beehaveNodes.nodeTypes.get(node.type);
    const drawsLots = type?.custom || type?.ports.some(({ name }) => name === USE_WEIGHTS);
    const isSameKind = old?.origin?.type === node.type;
    const fields = liveEntries(this.edit.section).filter(isWeight);
    const oldKeys = new Set(old?.children.map(({ name }) => WEIGHTS + name));
    const keys = new Set(children.map(({ name }) => WEIGHTS + name));
    for (const field of fields)
      if (oldKeys.has(field.key) || keys.has(field.key)) this.edit.change(field, undefined);
    for (const child of children) {
      const stays = !!old && child.old?.parent === old;
      const field = stays ? fieldNamed(fields, WEIGHTS + child.old!.name) : undefined;
      const weight = child.node ? weightOf(child.node) : field?.value;
      if (weight === undefined && stays && !field && weightOf(child.old!.origin) !== undefined && drawsLots)
        this.#refuse(
          `takes the weight of "${child.name}" from another scene. Give it a value instead of removing it.`,
        );
      if (weight === undefined || !(drawsLots || (field && isSameKind))) continue;
      if (field) this.edit.change(field, weight, WEIGHTS + child.name);
      else if (!stays || weight !== weightOf(child.old!.origin))
        this.edit.addEntry(WEIGHTS + child.name, weight);
    }
  }
}

/** `index` places a node among children that come from another scene. */
function indexesUnder({ children, old, isRearranged }: Placed): (string | undefined)[] {
  const indexOf = (item: Old | undefined): string | undefined => attributeOf(item?.written?.section, 'index');
  if (!isRearranged) return children.map((child) => indexOf(child.replaces ?? child.old));
  const isInherited = (item: Old | undefined): boolean =>
    !!item && (!item.written || item.written.isOverride);
  const written =
    old?.children.flatMap((child) => (isInherited(child) ? [] : (indexOf(child) ?? []))).map(Number) ?? [];
  const isNeeded = written.length > 0 || old?.children.some(isInherited);
  // Where that scene is not open, its children are unknown, and ours keep the places that they had between them.
  const hasUnknownChildren =
    old?.written?.instance &&
    !old.origin?.childNames.some((name) =>
      old.children.some((child) => child.name === name && isInherited(child)),
    );
  const places = written.toSorted((first, second) => first - second);
  return children.map((child, at) => {
    if (isInherited(child.old)) return indexOf(child.old);
    if (!isNeeded) return undefined;
    return String(hasUnknownChildren ? (places[at] ?? places.at(-1)! + at - places.length + 1) : at);
  });
}

/** The edited section of each node that has one, in the order of `placed`. */
export function writeNodes(placed: readonly Placed[], writing: Writing): SectionEdit[] {
  const indexes = new Map(
    placed.flatMap((parent) => indexesUnder(parent).map((index, at) => [parent.children[at], index])),
  );
  return placed.flatMap((item) => {
    if (item.old && !item.old.written) return [];
    const writer = new NodeWriter(item, writing);
    writer.write(
      item.parent
        ? indexes.get(item)
        : attributeOf(item.old?.parent ? undefined : item.old?.written?.section, 'index'),
    );
    return [writer.edit, ...writer.overrides()];
  });
}
