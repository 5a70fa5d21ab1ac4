export type { LogLevel } from './engine/events.ts';
export { type Input, buttonControl, mouseControl } from './engine/input.ts';
export { GameStatus as Status } from './engine/status.ts';
export type {
  Agent,
  Blackboard,
  CompileOptions,
  Program,
  SavedAgent,
  SpawnOptions,
  Task,
  TaskContext,
  TaskResult,
} from './library/api.ts';
export { CompileError } from './library/compile-error.ts';
export { compile } from './library/compile.ts';
export { Team } from './library/team.ts';
