import { isSameData } from '../../../model/header.ts';
import type { PortDeclaration } from '../../../model/ports.ts';
import type { TaskDeclaration } from '../../../model/project.ts';
import { type Element, attributeOf, childrenTagged } from './markup.ts';
import { KIND_TAGS, PORT_TAGS, modelOf, portOf } from './models.ts';
import { type Wanted, attributesOf, unchanged } from './print.ts';

/** The element's attributes, with these set or removed. */
export function withAttributes(
  was: Element | undefined,
  changes: Record<string, string | undefined>,
): Map<string, string> {
  const attributes = attributesOf(was);
  for (const [name, value] of Object.entries(changes)) {
    if (value === undefined) attributes.delete(name);
    else attributes.set(name, value);
  }
  return attributes;
}

function wantedPort(port: PortDeclaration, was?: Element): Wanted {
  const { name, direction = 'in', type, description } = port;
  const old = was && portOf(was);
  return {
    was,
    tag: was && old?.direction === direction ? was.tag : PORT_TAGS[direction],
    attributes: withAttributes(was, { name, type, default: port.default }),
    children: [],
    text: old?.description === description ? undefined : (description ?? ''),
  };
}

/** Keeps whatever else tools have put in the entry. */
export function wantedModel({ name, kind, description, ports = [] }: TaskDeclaration, was?: Element): Wanted {
  const old = was?.children ?? [];
  const oldPorts = new Map(old.filter(portOf).map((child) => [attributeOf(child, 'name'), child]));
  const pending = ports.map((port) => wantedPort(port, oldPorts.get(port.name))).values();
  const note = was && childrenTagged(was, 'description')[0];
  const text = note?.text.trim() === description ? undefined : description;
  const notes: Wanted[] = description
    ? [{ was: note, tag: 'description', attributes: attributesOf(note), children: [], text }]
    : [];
  const children = old.flatMap((child) => {
    if (child === note) return notes;
    return portOf(child) ? (pending.next().value ?? []) : unchanged(child);
  });
  return {
    was,
    tag: KIND_TAGS[kind],
    attributes: withAttributes(was, { ID: name }),
    children: [...(note ? [] : notes), ...children, ...pending],
  };
}

/**
 * Applies to a `<TreeNodesModel>` the difference between two sets of declarations, and takes out of `unplaced`
 * those that now have an entry.
 */
export function wantedModels(
  was: Element,
  before: ReadonlyMap<string, TaskDeclaration>,
  after: ReadonlyMap<string, TaskDeclaration>,
  unplaced: Set<TaskDeclaration>,
): Wanted {
  const children = was.children.flatMap((entry) => {
    const name = modelOf(entry)?.name;
    const old = name === undefined ? undefined : before.get(name);
    if (!old || isSameData(old, after.get(old.name))) return unchanged(entry);
    const task =
      after.get(old.name) ??
      [...unplaced].find((added) => !before.has(added.name) && isSameData({ ...added, name }, old));
    if (!task) return [];
    unplaced.delete(task);
    return wantedModel(task, entry);
  });
  return { was, tag: was.tag, attributes: attributesOf(was), children };
}
