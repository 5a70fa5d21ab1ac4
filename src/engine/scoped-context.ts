// What a task is handed in a tree that has parameters or locals. Elsewhere it gets the agent itself.
import type { Agent } from './agent.ts';
import type { Blackboard } from './blackboard.ts';
import { readPath, writePath } from './fields.ts';
import type { Input } from './input.ts';
import type { TaskBlackboard, TaskContext } from './task.ts';
import { SCOPE_SEPARATOR, type TreeScope } from './tree-scope.ts';

export class ScopedBlackboard implements TaskBlackboard {
  readonly #board: Blackboard;
  readonly #names: TreeScope['names'];

  constructor(board: Blackboard, { names }: TreeScope) {
    this.#board = board;
    this.#names = names;
  }

  get(key: string): unknown {
    const stored = this.#names.get(key);
    return stored === undefined ? this.#board.get(key) : readPath(this.#board, stored);
  }

  has(key: string): boolean {
    return this.#board.has(this.#names.get(key) ?? key) || this.get(key) !== null;
  }

  set(key: string, value: unknown): void {
    const stored = this.#names.get(key);
    if (stored === undefined) this.#board.set(key, value);
    else writePath(this.#board, stored, value ?? null);
  }

  delete(key: string): void {
    this.#board.delete(this.#names.get(key) ?? key);
    if (this.get(key) !== null) this.set(key, null);
  }

  entries(): [string, unknown][] {
    const others = this.#board
      .entries()
      .filter(([key]) => !this.#names.has(key) && !key.includes(SCOPE_SEPARATOR));
    const own = [...this.#names.keys()].filter((name) => this.has(name));
    return [...others, ...own.map((name): [string, unknown] => [name, this.get(name)])];
  }
}

/** It keeps the tree's parameters and locals in a task's sight after an `await` too. */
class ScopedContext implements TaskContext {
  // One is made for each call, and fields that are only assigned are the cheapest.
  declare private readonly agent: Agent;
  declare private readonly scope: TreeScope;

  constructor(agent: Agent, scope: TreeScope) {
    this.agent = agent;
    this.scope = scope;
  }

  get blackboard(): TaskBlackboard {
    return new ScopedBlackboard(this.agent.blackboard, this.scope);
  }

  get isStarting(): boolean {
    return this.agent.isStarting;
  }

  get args(): readonly unknown[] {
    return this.agent.args;
  }

  get dt(): number {
    return this.agent.dt;
  }

  get clock(): number {
    return this.agent.clock;
  }

  get input(): Input {
    return this.agent.input;
  }

  /** Only a game's agent has one. */
  get signal(): unknown {
    return Reflect.get(this.agent, 'signal');
  }

  get state(): unknown {
    return this.agent.state;
  }

  set state(value: unknown) {
    this.agent.state = value;
  }

  random(): number {
    return this.agent.random();
  }

  log(text: string): void {
    this.agent.log(text);
  }
}

/** For the node that the agent is at. */
export function contextOf(agent: Agent): TaskContext {
  const scope = agent.program.outline[agent.node]?.scope;
  return scope ? new ScopedContext(agent, scope) : agent;
}
