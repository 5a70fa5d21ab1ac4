import type { Status } from '../../engine/status.ts';
import type { TaskContext } from '../../engine/task.ts';
import type { Project } from '../../model/project.ts';
import type { Rename } from '../../model/rename.ts';
import type { WorldAccess } from '../world/access.ts';
import { TaskFault } from '../world/call.ts';
import type { Interpreter } from './interpreter.ts';

let interpreter: Interpreter | undefined;
let loading: Promise<void> | undefined;

async function load(): Promise<void> {
  try {
    interpreter = await (await import('./interpreter.ts')).Interpreter.start();
  } finally {
    loading = undefined;
  }
}

/**
 * Undefined if the project can be simulated now; otherwise it can once the promise resolves.
 * If that rejects, the next call tries again.
 */
export function sandboxPending(project: Project): Promise<void> | undefined {
  if (interpreter || !project.behaviours.some(({ kind }) => kind === 'code')) return undefined;
  return (loading ??= load());
}

/** Calls one of the functions in a task's code. Throws a `TaskFault` with the message and the line. */
export function runCode(
  code: string,
  entry: 'tick' | 'halt',
  task: TaskContext,
  world: WorldAccess | undefined,
): Status | boolean {
  if (!interpreter) throw new TaskFault('The JavaScript interpreter has not loaded.');
  return interpreter.run(code, entry, task, world);
}

/** `renameInCode` for the code of a run. Until the interpreter has loaded, no run has any. */
export function renameInRunningCode(task: string, code: string, rename: Rename): string {
  return interpreter?.renameInCode(task, code, rename) ?? code;
}
