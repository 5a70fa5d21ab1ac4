import { describeType } from '../../engine/operators.ts';
import { Status } from '../../engine/status.ts';
import type { TaskContext } from '../../engine/task.ts';
import { isRecord } from '../../model/json/header.ts';
import { LIMITS, formatCount, nestsWithin } from '../../model/limits.ts';
import type { WorldAccess } from '../world/access.ts';
import { WORLD_ACTIONS } from '../world/actions.ts';
import { TaskFault } from '../world/call.ts';
import { RUNNING } from './api-source.ts';
import { CODE_LIMITS } from './limits.ts';

function checkNesting(value: unknown): void {
  if (!nestsWithin(value))
    throw new TaskFault(`Data may be nested at most ${LIMITS.valueNesting} levels deep.`);
}

function tooMuch(what: string): TaskFault {
  return new TaskFault(`${what} more than ${formatCount(CODE_LIMITS.dataLength)} characters of data.`);
}

function listIn(text: string): unknown[] {
  const list: unknown = JSON.parse(text, (_, value) =>
    value === Infinity || value === -Infinity ? null : value,
  );
  if (!Array.isArray(list)) throw new TaskFault("The code has changed JavaScript's lists beyond use.");
  return list;
}

function keyFrom(key: unknown): string {
  if (typeof key === 'string' && key !== '') return key;
  throw new TaskFault(
    `A blackboard key must be a name in quotes, but is ${key === '' ? 'empty' : describeType(key ?? null)}.`,
  );
}

/** The host's side of one call of task code. Everything crosses as JSON text, so nothing is shared. */
export class CodeCall {
  readonly #task: TaskContext;
  readonly #world: WorldAccess | undefined;
  #logLines = 0;
  #changes = 0;
  #dataLength = 0;

  constructor(task: TaskContext, world: WorldAccess | undefined) {
    this.#task = task;
    this.#world = world;
  }

  /** What the task code needs to make the call. */
  opening(entry: 'tick' | 'halt'): string {
    const { isStarting, args, dt, clock, state, input } = this.#task;
    return JSON.stringify({
      entry,
      isStarting,
      args,
      dt,
      clock,
      // A stub that the task was before may have left a number.
      state: isRecord(state) ? state : {},
      hasWorld: this.#world !== undefined,
      held: [...input.held],
      down: [...input.down],
      up: [...input.up],
    });
  }

  answer(request: string): string {
    if (request.length > CODE_LIMITS.dataLength) throw tooMuch('One call handed over');
    const [verb, subject, value] = listIn(request);
    return JSON.stringify(this.#serve(verb, subject, value, request.length) ?? null);
  }

  /** Keeps the state that the task code ended with, and gives its result. */
  close(closing: string): Status | boolean {
    if (closing.length > CODE_LIMITS.dataLength) throw tooMuch('task.state holds');
    const [result, state] = listIn(closing);
    checkNesting(state);
    this.#task.state = state;
    return result === RUNNING ? Status.Running : result === true;
  }

  #serve(verb: unknown, subject: unknown, value: unknown, length: number): unknown {
    const task = this.#task;
    switch (verb) {
      case 'random':
        return task.random();
      case 'log':
        return this.#log(typeof subject === 'string' ? subject : '');
      case 'get':
        return task.blackboard.get(keyFrom(subject));
      case 'has':
        return task.blackboard.has(keyFrom(subject));
      case 'set':
        this.#countChange(length);
        checkNesting(value);
        return task.blackboard.set(keyFrom(subject), value);
      case 'delete':
        this.#countChange(length);
        return task.blackboard.delete(keyFrom(subject));
      case 'describe':
        return this.#world?.describe();
      case 'act':
        return this.#act(String(subject), Array.isArray(value) ? value : [], length);
    }
    return null;
  }

  #log(text: string): void {
    if (++this.#logLines > CODE_LIMITS.logLines)
      throw new TaskFault(`One call may log at most ${CODE_LIMITS.logLines} lines.`);
    this.#task.log(text.length > CODE_LIMITS.lineLength ? `${text.slice(0, CODE_LIMITS.lineLength)}…` : text);
  }

  /** Each argument comes in a list of its own, which is empty for one that is left out. */
  #act(name: string, boxes: readonly (unknown[] | null)[], length: number): boolean | typeof RUNNING {
    if (WORLD_ACTIONS.get(name)?.kind === 'action') this.#countChange(length);
    const args = boxes.map((box) => box?.[0]);
    args.forEach(checkNesting);
    const result = this.#world?.act(name, args, this.#task);
    return result === Status.Running ? RUNNING : result === true || result === Status.Succeeded;
  }

  #countChange(length: number): void {
    if (++this.#changes > CODE_LIMITS.changes)
      throw new TaskFault(
        `One call may make at most ${CODE_LIMITS.changes} changes to the blackboard and the world.`,
      );
    this.#dataLength += length;
    if (this.#dataLength > CODE_LIMITS.dataLength) throw tooMuch('One call handed over');
  }
}
