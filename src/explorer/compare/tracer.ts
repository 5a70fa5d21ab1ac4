import type { Choice, Listener, LogLevel, TaskEvent } from '../../engine/events.ts';
import type { Result } from '../../engine/status.ts';
import type { Runner } from '../runner.ts';

/** Something that a tree does to its game, apart from writing a key. */
export type Deed =
  | { readonly kind: TaskEvent; readonly node: number }
  | { readonly kind: 'logs' | 'sends'; readonly text: string };

/** Stands between an agent and its runner, and tells of each deed in the same way for every dialect. */
export class Tracer implements Listener {
  readonly #runner: Runner;
  readonly #onDeed: (deed: Deed) => void;
  readonly #hasDriver: boolean;

  constructor(runner: Runner, onDeed: (deed: Deed) => void) {
    this.#runner = runner;
    this.#onDeed = onDeed;
    this.#hasDriver = !!runner.tree.program.driver;
  }

  enter(node: number, starting: boolean): Choice | undefined {
    const choice = this.#runner.enter(node, starting);
    if (choice || this.#hasDriver) return choice;
    if (starting) this.task(node, 'starts');
    this.task(node, 'calls');
    return undefined;
  }

  result(node: number, status: Result): void {
    this.#runner.result(node, status);
  }

  halt(node: number): void {
    this.#runner.halt(node);
    if (!this.#hasDriver) this.task(node, 'halts');
  }

  task(node: number, kind: TaskEvent): void {
    if (this.#runner.tree.callsTask(node)) this.#onDeed({ kind, node });
  }

  precluded(): void {
    this.#runner.precluded();
  }

  write(node: number, key: string, value: unknown): void {
    this.#runner.write(node, key, value);
  }

  /** A driver's messages are about the simulation, and name nodes by their labels. */
  log(node: number, level: LogLevel, text: string): void {
    this.#runner.log(node, level);
    if (!this.#hasDriver) this.#onDeed({ kind: 'logs', text });
  }

  sent(event: string, value: unknown): void {
    this.#onDeed({ kind: 'sends', text: value === null ? event : `${event} with ${JSON.stringify(value)}` });
  }
}
