// oxlint-disable typescript/no-explicit-any -- tasks written without types must be able to use their actor and arguments
import type { AnyBoard, CompileOptions, Program, Task } from './api.ts';
import { GameProgram } from './program.ts';

/**
 * Compiles a project's JSON, as text or parsed, with the game's tasks by name. A list of files makes one program.
 * Throws a `CompileError`. Trees that the entry never reaches may be unfinished, and their tasks may be left out.
 */
export function compile<Actor = any, Board = AnyBoard>(
  projectJson: string | object | readonly (string | object)[],
  tasks: Readonly<Record<string, Task<Actor, Board, any> | undefined>> = {},
  options: CompileOptions<Actor> = {},
): Program<Actor, Board> {
  return new GameProgram(projectJson, tasks as any, options as any) as Program<any, any>;
}
