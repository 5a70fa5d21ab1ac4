import { actedType } from '../../engine/outline.ts';
import { treeNamed } from '../../model/lookup.ts';
import type { NodeSet } from '../../model/node-type.ts';
import { type PortValue, portValue } from '../../model/ports.ts';
import type { Project, TreeNode } from '../../model/project.ts';
import { withStandInPorts } from '../../model/stand-ins.ts';
import { parseValue, unquote } from '../shared/godot-values.ts';
import type { BeehaveNodeType, Property } from './nodes/record.ts';
import { isAtLeast } from './version.ts';

export type PropertyValue = boolean | number | string;

/** Undefined if the text is not a value of the property's type. */
export function parseProperty({ type }: Property, source: string): PropertyValue | undefined {
  const text = source.trim();
  if (type === 'Expression') return unquote(text);
  const value = parseValue(text);
  if (type === 'NodePath') return text.startsWith('NodePath') && value ? text : undefined;
  if (type === 'bool') return typeof value === 'boolean' ? value : undefined;
  if (typeof value === 'number') return type === 'int' ? Math.trunc(value) : value;
  return type === 'float' && text === 'inf' ? Infinity : undefined;
}

/** Of an instance's ports, those for the node at a path inside its scene. They are named `Path/Node:property`. */
export function portsAt(instance: TreeNode, path: string): PortValue[] {
  const prefix = path && `${path}:`;
  return (instance.ports ?? [])
    .filter(({ name }) => name.startsWith(prefix))
    .map(({ name, value }) => ({ name: name.slice(prefix.length), value }));
}

/** Godot stores `null` for a property that a newer script has added. It counts as not set. */
export function storedText(ports: readonly PortValue[] | undefined, name: string): string | undefined {
  const text = portValue(ports, name);
  return text?.trim() === 'null' ? undefined : text;
}

/** A node as Godot builds it: an instance is its scene's root, with the instance's properties laid over it. */
export class Built {
  readonly node: TreeNode;
  /** For a custom node, the type that it acts like, if it has been given one. */
  readonly type: BeehaveNodeType | undefined;
  /** Where a name is there twice, the first holds. */
  readonly ports: readonly PortValue[];
  /** Its type's, as the project's version has them. */
  readonly properties: readonly Property[];

  constructor(project: Project, dialect: NodeSet, outermost: TreeNode, overrides: readonly PortValue[] = []) {
    const chain = new Set<TreeNode>();
    let next: TreeNode | null | undefined = outermost;
    for (
      ;
      next && !chain.has(next);
      next = next.type === 'instance' ? treeNamed(project, next.name)?.root : null
    )
      chain.add(next);
    this.node = [...chain].at(-1)!;
    this.type = (actedType(project, this.node, dialect) ??
      dialect.nodeTypes.get(this.node.type)) as Built['type'];
    this.ports = [
      ...overrides,
      ...[...chain].flatMap((node) => withStandInPorts(project, dialect, node).ports ?? []),
    ];
    this.properties = (this.type?.ports ?? [])
      .filter(({ since }) => isAtLeast(project, since))
      .map((port) => (isAtLeast(project, port.changed?.in) ? port : { ...port, ...port.changed?.from }));
  }

  /** One of its type's properties. The default stands in for text that does not parse, which is an error. */
  value(name: string): PropertyValue | undefined {
    const property = this.properties.find((port) => port.name === name);
    if (!property) return undefined;
    return (
      parseProperty(property, storedText(this.ports, name) ?? '') ??
      parseProperty(property, property.default ?? '')
    );
  }

  number(name: string): number {
    return Number(this.value(name));
  }

  text(name: string): string {
    return String(this.value(name));
  }
}
