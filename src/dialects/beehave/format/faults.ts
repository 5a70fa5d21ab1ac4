// Why an edit cannot be written into a scene.
import { isSameData } from '../../../model/header.ts';
import { memoByIdentity } from '../../../model/memo.ts';
import { titleOf } from '../../../model/node-type.ts';
import { portValue } from '../../../model/ports.ts';
import type { TreeNode } from '../../../model/project.ts';
import { beehaveNodes } from '../node-set.ts';
import { WEIGHT } from '../nodes/record.ts';
import { BAD_NAME_CHARACTERS, type Old, type Placed } from './arrange.ts';
import type { Links } from './links.ts';
import { isPort } from './properties.ts';
import { attributeOf } from '../../shared/godot-syntax.ts';
import { parseValue } from '../../shared/godot-values.ts';

const VALUE_EXAMPLES = 'Write it as a scene does: 1.5, true, "text" in quotes, Vector2(1, 2).';

/** Why no scene could hold the node, wherever it is placed. */
export const nodeFaults = memoByIdentity((node: TreeNode): string[] => {
  const title = `"${titleOf(node, beehaveNodes)}"`;
  const texts = [node.name, node.comment, ...(node.ports ?? []).map(({ value }) => value)];
  return [
    ...(node.args.length > 0
      ? [`${title} cannot have arguments: beehave’s nodes take named properties.`]
      : []),
    ...(texts.some((text) => /[\0\uFFFD\p{Cs}]/u.test(text ?? ''))
      ? [`${title} has a character that a scene cannot hold.`]
      : []),
    ...(node.ports ?? []).flatMap(({ name, value }) => {
      if (!isPort(name) || ['', 'name', 'owner'].includes(name))
        return `${title} cannot have a property named "${name}".`;
      if (parseValue(value) !== undefined) return [];
      return `${title}: Godot cannot read ${value.trim() ? value.slice(0, 60) : 'an empty value'} as ${name}. ${VALUE_EXAMPLES}`;
    }),
  ];
});

function inheritedFaults({ name, node, old, parent, children }: Placed): string[] {
  const { origin, written } = old!;
  const essence = ({ ports = [], comment }: Pick<TreeNode, 'ports' | 'comment'>): unknown => [
    comment,
    ports.filter((port) => port.name !== WEIGHT.name),
  ];
  const weightOf = (of: Pick<TreeNode, 'ports'> | undefined): unknown => portValue(of?.ports, WEIGHT.name);
  const hasNewWeight = children.some(
    (child) =>
      child.node &&
      weightOf(child.node) !== (child.old?.parent === old ? weightOf(child.old!.origin) : undefined),
  );
  const isMoved = name !== old!.name || parent?.old !== old!.parent;
  const isOther = node!.type !== origin!.type || node!.name !== origin!.name;
  const needsSection = !written && (hasNewWeight || !isSameData(essence(node!), essence(origin!)));
  return isMoved || isOther || needsSection ? [comesFrom(old!)] : [];
}

function comesFrom({ name, origin }: Old): string {
  return `"${name}" comes from ${origin!.inheritedFrom}, so it can be changed only there.`;
}

function orderFaults({ old, children, isRearranged }: Placed): string[] {
  if (!isRearranged || !old?.origin) return [];
  const inherited = children.flatMap((child) =>
    child.old?.origin?.inheritedFrom && child.old.parent === old ? child.old : [],
  );
  const places = inherited.map(({ name }) => old.origin!.childNames.indexOf(name));
  const misplaced = inherited.find((_, at) => at > 0 && places[at]! < places[at - 1]!);
  return misplaced ? [comesFrom(misplaced)] : [];
}

/** A composite ticks all its children, and some decorators fail with a second, so one that is no step breaks them. */
function strayFaults({ name, node, old, children }: Placed): string[] {
  const [was, now] = [old?.origin, node].map((of) => beehaveNodes.nodeTypes.get(of?.type ?? ''));
  const stray = children.find((child) => !child.node || child.replaces);
  return stray && now?.children.max && was !== now
    ? [`"${name}" holds "${stray.name}", which beehave would take for its child. Move that in Godot first.`]
    : [];
}

export function placedFaults(placed: Placed): string[] {
  const { node, old, replaces } = placed;
  if (!node) return [];
  const faults = [
    ...orderFaults(placed),
    ...strayFaults(placed),
    ...(old?.origin?.inheritedFrom ? inheritedFaults(placed) : []),
  ];
  if (node.disabled)
    faults.push('A Godot scene cannot hold a disabled node. Delete it, or drag it off the tree.');
  if (node.label !== old?.origin?.label && node.label?.match(BAD_NAME_CHARACTERS))
    faults.push(
      `Godot allows none of . : @ / " % or a line break in a node’s name, so it cannot be ${node.label}`,
    );
  const isRecognisable = !!beehaveNodes.nodeTypes.get(node.type)?.script;
  if (replaces && !isRecognisable && (old !== replaces || node.type !== old.origin!.type))
    faults.push('The top of a tree in a scene must be one of beehave’s own nodes.');
  return faults;
}

/** `requiredPaths` are the paths that other scenes rely on. */
export function oldFaults(old: Old, links: Links, requiredPaths: ReadonlyMap<string, string>): string[] {
  const { name, path, origin, written, parent } = old;
  const placed = links.placeOf(old);
  if (requiredPaths.has(path) && placed?.path !== path)
    return [
      `${requiredPaths.get(path)} relies on the path of "${name}". Rename, move or delete it in Godot, and mend that scene there.`,
    ];
  if (placed) return [];
  if (origin?.inheritedFrom) return links.placeOf(parent!) ? [comesFrom(old)] : [];
  if (origin || !written || written.isOverride) return [];
  const type = attributeOf(written.section, 'type') ?? 'scene';
  return [
    `"${parent!.name}" holds "${name}", a ${type} that is no part of the tree and would be lost. Delete it in Godot.`,
  ];
}
