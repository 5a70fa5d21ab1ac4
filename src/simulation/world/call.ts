import { describeType } from '../../engine/operators.ts';
import type { Status } from '../../engine/status.ts';
import type { TaskContext } from '../../engine/task.ts';
import type { Point, TaskParameter } from '../../model/project.ts';
import type { Arena } from './arena.ts';

/** The place where the mouse is. */
export const POINTER = 'pointer';

/** A mistake in how a task is set up or called. It fails the node, and is reported. */
export class TaskFault extends Error {}

/** One call of a ready-made task by one character. */
export class WorldCall {
  readonly arena: Arena;
  readonly self: number;
  readonly task: TaskContext;
  readonly args: readonly unknown[];

  constructor(arena: Arena, self: number, task: TaskContext, args: readonly unknown[]) {
    this.arena = arena;
    this.self = self;
    this.task = task;
    this.args = args;
  }

  number(position: number): number {
    const value = this.args[position];
    if (typeof value === 'number' && Number.isFinite(value)) return value;
    throw new TaskFault(`Argument ${position + 1} must be a number, but is ${describeType(value ?? null)}.`);
  }

  text(position: number): string {
    const value = this.args[position];
    return typeof value === 'string' ? value : JSON.stringify(value ?? null);
  }

  /** The character that the argument names. Null, and one who is down, is nobody. */
  character(position: number): number | undefined {
    const name = this.args[position] ?? null;
    const index = this.arena.indexOf(name);
    if (name !== null && index < 0)
      throw new TaskFault(`The world has no character named ${JSON.stringify(name)}.`);
    return index >= 0 && this.arena.isUp(index) ? index : undefined;
  }

  /** A character, a waypoint, "pointer" or `{x, y}`. Null is nowhere. */
  place(position: number, value: unknown = this.args[position] ?? null): Point | undefined {
    const { world, state } = this.arena;
    const { x, y } = (value ?? {}) as Partial<Point>;
    if (Number.isFinite(x) && Number.isFinite(y)) return { x: x!, y: y! };
    const waypoint = world.waypoints.find(({ name }) => name === value);
    const index = this.arena.indexOf(value);
    if (waypoint) return waypoint.at;
    if (index >= 0) return this.arena.isUp(index) ? this.arena.body(index) : undefined;
    if (value === null || value === POINTER) return value === null ? undefined : state.pointer;
    throw new TaskFault(
      `Argument ${position + 1}: the world has no character or waypoint named ${JSON.stringify(value)}.`,
    );
  }
}

/** A task that the world provides. */
export interface WorldAction {
  readonly name: string;
  readonly kind: 'action' | 'condition';
  readonly description: string;
  /** A parameter's default stands in for an argument that is left out. */
  readonly parameters: readonly TaskParameter[];
  readonly run: (call: WorldCall) => Status | boolean;
}
