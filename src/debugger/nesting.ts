import type { RunSetup } from '../simulation/run-setup.ts';

/** Follows a run that came from outside. What no run could do gives a fault, as the end of a sentence. */
export class Nesting {
  /** By node: the nearest watched node above it. A root has none. */
  readonly #parents: readonly (number | undefined)[];
  #open: number[] = [];
  /** A node may run a child to clean up as it is halted, without being entered itself. */
  readonly #halted = new Set<number | undefined>();

  constructor({ agents }: RunSetup) {
    this.#parents = agents.flatMap(({ outline, offset, unwatched }) => {
      const hidden = new Set(unwatched);
      return outline.map(({ parent }) => {
        while (parent && hidden.has(parent.index)) parent = parent.parent;
        return parent && parent.index + offset;
      });
    });
  }

  beginTick(): void {
    this.#open = [];
    this.#halted.clear();
  }

  halt(node: number): void {
    this.#halted.add(node);
  }

  enter(node: number): string | undefined {
    const parent = this.#parents[node];
    const isInPlace =
      parent === this.#open.at(-1) || (this.#halted.has(parent) && !this.#open.includes(node));
    this.#open.push(node);
    return isInPlace ? undefined : 'a node is entered outside its parent.';
  }

  result(node: number): string | undefined {
    return node === this.#open.pop() ? undefined : 'a node has a result without having been entered.';
  }

  endTick(): string | undefined {
    return this.#open.length === 0 ? undefined : 'a node is entered and has no result.';
  }
}
