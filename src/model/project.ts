import type { Argument, ArgumentKind } from './argument.ts';
import type { PortDeclaration, PortValue } from './ports.ts';
import type { Rule } from './rule.ts';
import type { Scenario } from './scenario.ts';
import type { TaskBehaviour } from './task-behaviour.ts';
import type { World } from './world.ts';

/** Names a node or a tree. Unique within a project, and stable across edits. */
export type Id = string & { readonly brand: 'Id' };

export type Json = null | boolean | number | string | readonly Json[] | { readonly [field: string]: Json };

export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface TreeNode {
  readonly id: Id;
  /** One of the dialect's node types. */
  readonly type: string;
  /** The task that this node calls, the tree that it refers to, or the user's own node type that it is. */
  readonly name?: string;
  readonly label?: string;
  readonly comment?: string;
  /** A disabled branch is kept, but runs as if it had been deleted. */
  readonly disabled?: true;
  readonly args: readonly Argument[];
  /** For dialects whose nodes take named values, in the order written. Never empty. */
  readonly ports?: readonly PortValue[];
  /** For a node that has left another engine's file: the text there that no other field holds, for its return. */
  readonly original?: string;
  readonly children: readonly TreeNode[];
}

export interface Tree {
  readonly id: Id;
  readonly name: string;
  /** What a reference passes, by position. Never empty. */
  readonly parameters?: readonly TaskParameter[];
  /** Keys that belong to one reference, and start afresh with it. Never empty. */
  readonly locals?: readonly KeyValue[];
  readonly root: TreeNode | null;
  /** Branches parked on the canvas: kept, but neither checked nor run. */
  readonly loose: readonly TreeNode[];
}

export interface TaskParameter {
  readonly name: string;
  readonly kind: ArgumentKind;
  readonly default?: Argument;
}

export interface TaskDeclaration {
  readonly name: string;
  /** A `composite` or `decorator` is the user's own node with children. A `tree` declares the ports of references to it. */
  readonly kind: 'action' | 'condition' | 'composite' | 'decorator' | 'tree';
  readonly description?: string;
  readonly parameters: readonly TaskParameter[];
  readonly ports?: readonly PortDeclaration[];
  /** The blackboard keys that the game's code for it writes. Never empty. */
  readonly writes?: readonly string[];
}

export interface KeyValue {
  readonly key: string;
  /** The value when a run begins. */
  readonly value: Json;
}

export const KEY_TYPES = ['number', 'bool', 'text', 'vector', 'list'] as const;
export type KeyType = (typeof KEY_TYPES)[number];

export interface KeyDeclaration extends KeyValue {
  readonly description?: string;
  /** A key of any type may also hold null. */
  readonly type?: KeyType;
  /** The texts that it may hold. Never empty. */
  readonly oneOf?: readonly string[];
  /** It has one value for all agents of a team. */
  readonly team?: true;
}

/** A key that the autopilot writes, or an event that it sends. */
export interface SuppliedKey {
  readonly key: string;
  /** An `input` changes from time to time, an `output` is written by tasks, and a `start` only stands in for no value. */
  readonly kind: 'input' | 'output' | 'start' | 'event';
  readonly values: readonly Json[];
  /** These two hold instance keys. */
  readonly readers: readonly string[];
  readonly writers: readonly string[];
}

export interface NodeLayout {
  readonly id: Id;
  /** A loose branch's position; for any other node, how far it was moved from its tidy place. */
  readonly at?: Point;
  readonly folded?: true;
  /** A reference that shows its tree in place. */
  readonly expanded?: true;
}

export interface Note {
  readonly id: Id;
  readonly tree: Id;
  readonly at: Point;
  readonly text: string;
}

export interface Layout {
  /** Without it, each tree is packed to fit the window, unless it was arranged by hand. */
  readonly direction?: 'right' | 'down';
  readonly nodes: readonly NodeLayout[];
  readonly notes: readonly Note[];
}

/** Immutable plain data. Whatever users name is held in lists, so that any name is safe as a key. */
export interface Project {
  /** The `$schema` of its file. */
  readonly schema?: string;
  readonly name: string;
  readonly dialect: string;
  /** The name of the tree that runs. Without it, the dialect's default applies. */
  readonly entry?: string;
  /** Values of the dialect's `settings`. Never empty. */
  readonly settings?: readonly PortValue[];
  readonly trees: readonly Tree[];
  /** Trees that no open script defines now, kept for their notes, loose branches, layout and scenarios. Never empty. */
  readonly absent?: readonly Tree[];
  readonly tasks: readonly TaskDeclaration[];
  readonly blackboard: readonly KeyDeclaration[];
  readonly behaviours: readonly TaskBehaviour[];
  readonly world?: World;
  readonly scenarios: readonly Scenario[];
  readonly rules: readonly Rule[];
  readonly layout: Layout;
  /** Only a run's own project has this, while it is on autopilot. */
  readonly autopilot?: readonly SuppliedKey[];
}

export function createProject(name: string, dialect: string, trees: readonly Tree[]): Project {
  const layout: Layout = { nodes: [], notes: [] };
  return {
    name,
    dialect,
    trees,
    tasks: [],
    blackboard: [],
    behaviours: [],
    scenarios: [],
    rules: [],
    layout,
  };
}
