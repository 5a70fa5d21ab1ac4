import type { Id, Json, Point, Project } from './project.ts';
import { type TaskBehaviour, chosenBehaviour, nameOfSubject } from './task-behaviour.ts';

export interface NodeReference {
  /** Without it, the first agent whose tree has the node. */
  readonly agent?: string;
  readonly node: Id;
  /** The references that lead to one use of the node, outermost first. Without it, any use. */
  readonly via?: readonly Id[];
}

/** One of the times that a node does something within a tick. */
export interface Occurrence extends NodeReference {
  /** Without it, the first. */
  readonly nth?: number;
}

export const ANCHOR_EVENTS = ['enter', 'result', 'halt'] as const;

/** A point inside a tick: as a node is entered, before its work, or just after its result or its halt. */
export interface Anchor extends Occurrence {
  readonly on: (typeof ANCHOR_EVENTS)[number];
}

/** It comes before its tick, unless it has an anchor. If the tick misses the anchor, it comes after the tick. */
export type ScenarioInput = { readonly tick: number } & (
  | /** Without a value, it deletes the key. Without an agent, it is for the first. */
    {
      readonly kind: 'write';
      readonly agent?: string;
      readonly key: string;
      readonly value?: Json;
      readonly anchor?: Anchor;
    }
  | { readonly kind: 'stub'; readonly stub: TaskBehaviour; readonly anchor?: Anchor }
  | ({ readonly kind: 'force'; readonly status: 'succeeded' | 'failed' } & Occurrence)
  /** The agent's first random numbers in that tick, each from 0 up to 1. */
  | { readonly kind: 'chance'; readonly agent?: string; readonly draws: readonly number[] }
  /** The agent sees the event throughout that tick. */
  | { readonly kind: 'event'; readonly agent?: string; readonly event: string; readonly value?: Json }
  | { readonly kind: 'controls'; readonly held: readonly string[]; readonly pointer?: Point }
);

/** What a node does in a tick. It is `idle` if it does nothing. */
export const EXPECTED_STATUSES = ['running', 'succeeded', 'failed', 'halted', 'idle'] as const;
export type ExpectedStatus = (typeof EXPECTED_STATUSES)[number];

export type Expectation = { readonly tick: number } & (
  | /** `then` is `at`, and later in that tick than the status that is expected before it. */
    ({
      readonly kind: 'status';
      readonly when: 'at' | 'by' | 'then';
      readonly status: ExpectedStatus;
    } & NodeReference)
    /** The node is not entered up to the end of the tick. */
  | ({ readonly kind: 'never' } & NodeReference)
  /** It is judged at the end of a tick. */
  | {
      readonly kind: 'blackboard';
      readonly when: 'at' | 'by';
      readonly agent?: string;
      readonly expression: string;
    }
);

export const SEED_RANGE = { min: -(2 ** 31), max: 2 ** 32 - 1 } as const;

/** A test of a project's trees. */
export interface Scenario {
  readonly name: string;
  readonly seed: number;
  /** The name of a tree that runs alone, in place of the entry and without the world. */
  readonly tree?: string;
  /** They replace the project's behaviours of the same tasks. */
  readonly stubs: readonly TaskBehaviour[];
  readonly inputs: readonly ScenarioInput[];
  readonly expectations: readonly Expectation[];
}

export function lastTickOf({ inputs, expectations }: Scenario): number {
  return [...inputs, ...expectations].reduce((last, { tick }) => Math.max(last, tick), 1);
}

/** Those that it begins with, and those that its inputs switch to. */
export function stubsIn({ stubs, inputs }: Scenario): TaskBehaviour[] {
  return [...stubs, ...inputs.flatMap((input) => (input.kind === 'stub' ? [input.stub] : []))];
}

/** The behaviours, with the stubs in their place. A stub for a whole task replaces those of its single uses too. */
export function withStubs(
  behaviours: readonly TaskBehaviour[],
  stubs: readonly TaskBehaviour[],
): TaskBehaviour[] {
  return [...behaviours.filter(({ task, node }) => !chosenBehaviour(stubs, task, node)), ...stubs];
}

type Names = Partial<NodeReference> & { readonly stub?: TaskBehaviour; readonly anchor?: Anchor };

/** The scenarios, following whatever has been given another id or name. */
export function followRenames(
  scenarios: readonly Scenario[],
  rename: {
    node?: (id: Id) => Id;
    agent?: (name: string) => string;
    task?: (name: string) => string;
    tree?: (name: string) => string;
  },
): Scenario[] {
  const followStub = (stub: TaskBehaviour): TaskBehaviour => ({
    ...follow(stub),
    task: rename.task?.(stub.task) ?? stub.task,
  });
  const follow = <Item extends object>(item: Item): Item => {
    const { agent, node, via, stub, anchor }: Names = item;
    return {
      ...item,
      ...(agent !== undefined && rename.agent && { agent: rename.agent(agent) }),
      ...(node && rename.node && { node: rename.node(node) }),
      ...(via && rename.node && { via: via.map(rename.node) }),
      ...(stub && { stub: followStub(stub) }),
      ...(anchor && { anchor: follow(anchor) }),
    };
  };
  return scenarios.map((scenario) => ({
    ...scenario,
    ...(scenario.tree !== undefined && rename.tree && { tree: rename.tree(scenario.tree) }),
    stubs: [...new Map(scenario.stubs.map(followStub).map((stub) => [nameOfSubject(stub), stub])).values()],
    inputs: scenario.inputs.map(follow),
    expectations: scenario.expectations.map(follow),
  }));
}

/** A new id for a deleted node whose old id now belongs to another node. */
export function goneId(id: Id): Id {
  return `${id}~gone` as Id;
}

type NamingNodes = Pick<Project, 'behaviours' | 'scenarios'>;

/** The sections that name nodes, with the ids that `follow` gives. */
export function withNodesFollowed(
  { behaviours, scenarios }: NamingNodes,
  follow: (id: Id) => Id,
): NamingNodes {
  return {
    behaviours: behaviours.map((one) => (one.node ? { ...one, node: follow(one.node) } : one)),
    scenarios: followRenames(scenarios, { node: follow }),
  };
}

/** Those sections with ids replaced. A deleted node is never confused with the one that takes its id. */
export function followIds(project: NamingNodes, ids: ReadonlyMap<Id, Id>): NamingNodes {
  const taken = new Set(ids.values());
  return withNodesFollowed(project, (id) => ids.get(id) ?? (taken.has(id) ? goneId(id) : id));
}
