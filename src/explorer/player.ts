import { type Input, NO_INPUT } from '../engine/input.ts';

/** The player's controls in a run that is being explored. Each is decided when a node first looks at it in a tick. */
export class Player {
  input: Input = NO_INPUT;
  readonly #decided = new Set<string>();
  #isAllDecided = false;

  /** Starts a tick with these controls held, and none pressed or released yet. */
  begin(held = this.input.held): void {
    if (this.#decided.size === 0 && held === this.input.held) return;
    this.#decided.clear();
    this.#isAllDecided = false;
    this.input = { ...NO_INPUT, held };
  }

  /** `readsAll` says that the node notices the other controls too, so that they can no longer change. */
  decide(
    controls: readonly string[],
    readsAll: boolean,
    isHeld: (control: string, wasHeld: boolean) => boolean,
  ): void {
    for (const control of this.#isAllDecided ? [] : controls) {
      if (this.#decided.has(control)) continue;
      this.#decided.add(control);
      const { held, down, up } = this.input;
      const wasHeld = held.has(control);
      if (isHeld(control, wasHeld) === wasHeld) continue;
      this.input = wasHeld
        ? {
            held: new Set([...held].filter((other) => other !== control)),
            down,
            up: new Set([...up, control]),
          }
        : { held: new Set([...held, control]), down: new Set([...down, control]), up };
    }
    this.#isAllDecided ||= readsAll;
  }
}
