// <TreeNodesModel>: what a file declares about the user's own nodes and about subtrees' ports.
import { patched } from '../../../model/edits/update.ts';
import type { PortDeclaration } from '../../../model/ports.ts';
import type { TaskDeclaration } from '../../../model/project.ts';
import { type Element, attributeOf, childrenTagged } from './markup.ts';

export const KIND_TAGS = {
  action: 'Action',
  condition: 'Condition',
  composite: 'Control',
  decorator: 'Decorator',
  tree: 'SubTree',
} as const satisfies Record<TaskDeclaration['kind'], string>;

export const PORT_TAGS = { in: 'input_port', out: 'output_port', inout: 'inout_port' } as const;

const KINDS = new Map(
  Object.entries(KIND_TAGS).map(([kind, tag]) => [tag as string, kind as TaskDeclaration['kind']]),
);

const DIRECTIONS = new Map<string, PortDeclaration['direction']>([
  [PORT_TAGS.in, 'in'],
  [PORT_TAGS.out, 'out'],
  [PORT_TAGS.inout, 'inout'],
  ['bidirectional_port', 'inout'],
]);

/** Whether a node with this tag is in explicit form, as in `<Action ID="Spin"/>`. */
export function isExplicit(tag: string): boolean {
  return KINDS.has(tag) && tag !== KIND_TAGS.tree;
}

export function portOf(element: Element): PortDeclaration | undefined {
  const [name, direction] = [attributeOf(element, 'name'), DIRECTIONS.get(element.tag)];
  if (!name || !direction) return undefined;
  const [type, fallback] = [attributeOf(element, 'type'), attributeOf(element, 'default')];
  return patched<PortDeclaration>(
    { name, direction },
    { type, default: fallback, description: element.text.trim() || undefined },
  );
}

export function modelOf(element: Element): TaskDeclaration | undefined {
  const [name, kind] = [attributeOf(element, 'ID'), KINDS.get(element.tag)];
  if (!name || !kind) return undefined;
  const description = childrenTagged(element, 'description')[0]?.text.trim();
  const ports = new Map(
    element.children.flatMap((child) => portOf(child) ?? []).map((port) => [port.name, port]),
  );
  return { name, kind, ...(description && { description }), parameters: [], ports: [...ports.values()] };
}

/** If two have the same ID, the later one wins. */
export function modelsIn(root: Element): Map<string, TaskDeclaration> {
  const entries = childrenTagged(root, 'TreeNodesModel').flatMap(({ children }) => children);
  return new Map(entries.flatMap((entry) => modelOf(entry) ?? []).map((model) => [model.name, model]));
}
