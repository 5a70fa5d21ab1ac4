import { memoByIdentity } from '../../model/memo.ts';
import type { NodeSet } from '../../model/node-type.ts';
import type { Port, PortValue } from '../../model/ports.ts';
import type { Project, TaskDeclaration, TreeNode } from '../../model/project.ts';
import { declarationsByName } from '../../model/tasks.ts';
import { keyIn, knownType } from './literals.ts';
import type { BtcppNodeType } from './nodes/record.ts';
import type { Release } from './release.ts';
import { type Access, ScriptError, accessesIn, parseScript } from './script/parse.ts';
import { versionOf } from './version.ts';

export interface BuiltInPort extends Port {
  /** The node cannot run without it. */
  readonly required?: true;
  /** In C++ it takes an entry of any type. */
  readonly untyped?: true;
  /** The library refuses to load the node without it. */
  readonly neededAtLoad?: true;
  /** The one format version that has it. */
  readonly version?: 3 | 4;
  /** The first release of Nav2 that has it. */
  readonly since?: Release;
  /** The port that took its place. This one still runs, but is not offered. */
  readonly replacedBy?: string;
}

const STATUS_NAMES = ['SUCCESS', 'FAILURE', 'RUNNING', 'SKIPPED'] as const;

const CHOICES: Readonly<Record<string, readonly string[]>> = {
  bool: ['true', 'false'],
  NodeStatus: STATUS_NAMES,
};

export function optional(name: string, type: string, description: string, preset?: string): BuiltInPort {
  const choices = CHOICES[type]?.map((value) => [value, value] as const);
  return { name, direction: 'in', type, description, default: preset, choices };
}

export function required(name: string, type: string, description: string): BuiltInPort {
  return { ...optional(name, type, description), required: true };
}

export function neededAtLoad(name: string, type: string, description: string): BuiltInPort {
  return { ...required(name, type, description), neededAtLoad: true };
}

export function untyped(port: BuiltInPort): BuiltInPort {
  return { ...port, untyped: true };
}

export function output(name: string, type: string, description: string): BuiltInPort {
  return { name, direction: 'out', type, description };
}

function condition(name: string, description: string): BuiltInPort {
  return { ...optional(name, 'script', description), group: 'Pre- and post-conditions', version: 4 };
}

/** The script attributes that any node can have. */
export const CONDITION_PORTS: readonly BuiltInPort[] = [
  condition('_failureIf', 'If true when the node would start, it fails instead.'),
  condition('_successIf', 'If true when the node would start, it succeeds instead.'),
  condition('_skipIf', 'If true when the node would start, it is skipped.'),
  condition('_while', 'Once false, the node is skipped, and halted if it is running.'),
  condition('_onSuccess', 'Runs after the node succeeds.'),
  condition('_onFailure', 'Runs after the node fails.'),
  condition('_post', 'Runs after the node succeeds or fails.'),
  condition('_onHalted', 'Runs after the node is halted.'),
];

export const scriptIn = memoByIdentity(({ value }: PortValue) => parseScript(value));

/** What the project's model says of one of the user's nodes, or of a subtree. */
export function declarationOf(project: Project, { name }: TreeNode): TaskDeclaration | undefined {
  return name === undefined ? undefined : declarationsByName(project.tasks).get(name);
}

/** The type that the node's model gives a port, if it is one whose syntax is known. */
export function modelledType(project: Project, node: TreeNode, port: string): string | undefined {
  return knownType(declarationOf(project, node)?.ports?.find(({ name }) => name === port)?.type);
}

export function builtInPort(type: BtcppNodeType | undefined, name: string): BuiltInPort | undefined {
  return [...(type?.ports ?? []), ...CONDITION_PORTS].find((port) => port.name === name);
}

/** Attributes that start with anything but a letter are the library's or a tool's. */
export function isPortName(name: string): boolean {
  return /^\p{L}/u.test(name);
}

function accessesOfPort(type: BtcppNodeType | undefined, port: PortValue): Access[] {
  const known = builtInPort(type, port.name);
  if (!known && !isPortName(port.name)) return [];
  const key = keyIn(port.name, port.value, 4) ?? keyIn(port.name, port.value, 3);
  if (key === undefined && known?.type === 'script') {
    const script = scriptIn(port);
    return script instanceof ScriptError ? [] : script.flatMap(accessesIn);
  }
  const name = key ?? (known?.type === 'key' ? port.value : '');
  if (!name) return [];
  // Only a model can tell which way the user's own ports go, so they count as both.
  const direction = known?.direction ?? 'inout';
  return [
    ...(direction === 'out' ? [] : [[name, 'read'] as const]),
    ...(direction === 'in' ? [] : [[name, 'write'] as const]),
  ];
}

/** As written, so that a key of the top-level blackboard keeps its "@". */
export function accessesOf(dialect: NodeSet<BtcppNodeType>, node: TreeNode): Access[] {
  return (node.ports ?? []).flatMap((port) => accessesOfPort(dialect.nodeTypes.get(node.type), port));
}

/** In version 3, an "@" is part of the name. */
export function keysOf(
  dialect: NodeSet<BtcppNodeType>,
  node: TreeNode,
  settings?: Project['settings'],
): Access[] {
  const nameOf = (key: string): string => (versionOf({ settings }) === 3 ? key : key.replace(/^@/, ''));
  const accesses = accessesOf(dialect, node).map(([key, access]): Access => [nameOf(key), access]);
  return [...new Map(accesses.map((access) => [access.join(' '), access])).values()];
}
