export type { Blackboard } from './engine/blackboard.ts';
export type { LogLevel } from './engine/events.ts';
export { type Input, buttonControl, mouseControl } from './engine/input.ts';
export { Status } from './engine/status.ts';
export type { Task, TaskContext } from './engine/task.ts';
export type { Agent, SpawnOptions } from './library/agent.ts';
export { CompileError, type CompileOptions, type Program, compile } from './library/compile.ts';
