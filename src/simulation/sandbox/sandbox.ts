import type { Status } from '../../engine/status.ts';
import type { TaskContext } from '../../engine/task.ts';
import type { Project } from '../../model/project.ts';
import type { WorldAccess } from '../world/access.ts';
import { TaskFault } from '../world/call.ts';

/** Undefined if the project can be simulated now; otherwise it can once the promise resolves. */
export function sandboxPending(_project: Project): Promise<void> | undefined {
  return undefined;
}

/** Calls one of the functions in a task's code. Throws a `TaskFault` with the message and the line. */
export function runCode(
  _code: string,
  _entry: 'tick' | 'halt',
  _task: TaskContext,
  _world: WorldAccess | undefined,
): Status | boolean {
  throw new TaskFault('The sandbox is not loaded.');
}
