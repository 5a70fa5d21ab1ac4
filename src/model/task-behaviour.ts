import type { Argument } from './argument.ts';
import { groupBy } from './lists.ts';
import { memoByIdentity } from './memo.ts';
import type { PortValue } from './ports.ts';
import type { Id, Json } from './project.ts';

/** A `port` stands for the key that the calling node maps it to. A `key` is as the agent's blackboard has it. */
export type StubWrite = ({ readonly port: string } | { readonly key: string }) & { readonly value: Json };

/** Whom a behaviour is for: all uses of a task, or one. */
export interface Subject {
  readonly task: string;
  /** Only a stub can have it. It then outranks the task's general behaviour for that node. */
  readonly node?: Id;
}

/** What a task does in simulation. A game ignores it and supplies its own code. */
export type TaskBehaviour = Subject & {
  /** What a stub writes, in order, each time that it succeeds. Never empty. */
  readonly writes?: readonly StubWrite[];
} & (
    | /** Its n-th call gives the n-th letter (R, S or F), cycling. */
      { readonly kind: 'pattern'; readonly results: string }
      /** Runs for a time, then gives its result. */
    | { readonly kind: 'timed'; readonly seconds: number; readonly result: 'S' | 'F' }
    /** Succeeds with this probability, from 0 to 1, and otherwise fails. */
    | { readonly kind: 'chance'; readonly chance: number }
    /** Succeeds if the expression over the blackboard holds. */
    | { readonly kind: 'expression'; readonly expression: string }
    /** For the user's own composite or decorator: the node type to simulate it as, and values for that type's ports. */
    | { readonly kind: 'actsLike'; readonly type: string; readonly ports?: readonly PortValue[] }
    /** The autopilot decides. Only a run has this: no project is saved with it. */
    | { readonly kind: 'autopilot'; readonly role: 'action' | 'condition' }
    /** JavaScript, run in the sandbox. */
    | { readonly kind: 'code'; readonly code: string }
    /** One of the world's ready-made tasks. `args` stand in for those that a node leaves out. */
    | { readonly kind: 'world'; readonly action: string; readonly args: readonly Argument[] }
  );

/** No two behaviours in a list have the same. */
export function nameOfSubject({ task, node }: Subject): string {
  return node === undefined ? task : `${task} (node ${node})`;
}

export function isSameSubject(one: Subject, other: Subject): boolean {
  return one.task === other.task && one.node === other.node;
}

const byTask = memoByIdentity((behaviours: readonly TaskBehaviour[]) =>
  groupBy(behaviours, ({ task }) => task),
);

/** The node's own stub, or else what was chosen for all uses of the task. */
export function chosenBehaviour(
  behaviours: readonly TaskBehaviour[],
  task: string,
  node?: Id,
): TaskBehaviour | undefined {
  const all = byTask(behaviours).get(task);
  return all?.findLast((one) => one.node === node) ?? all?.findLast((one) => one.node === undefined);
}

/** The stubs that single uses of the task have. */
export function ownStubsOf(behaviours: readonly TaskBehaviour[], task: string): TaskBehaviour[] {
  return (byTask(behaviours).get(task) ?? []).filter(({ node }) => node !== undefined);
}

/** What a stub keeps when its kind or its results change. */
export function subjectAndWrites({
  task,
  node,
  writes,
}: Pick<TaskBehaviour, 'task' | 'node' | 'writes'>): Pick<TaskBehaviour, 'task' | 'node' | 'writes'> {
  return { task, ...(node && { node }), ...(writes && { writes }) };
}
