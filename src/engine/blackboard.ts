/** An agent's shared memory. A missing key reads as null. */
export class Blackboard {
  readonly #values: Map<string, unknown>;
  readonly #onWrite: (key: string, value: unknown) => void;

  constructor(values: Iterable<readonly [string, unknown]>, onWrite: (key: string, value: unknown) => void) {
    this.#values = new Map(values);
    this.#onWrite = onWrite;
  }

  get(key: string): unknown {
    return this.#values.get(key) ?? null;
  }

  has(key: string): boolean {
    return this.#values.has(key);
  }

  set(key: string, value: unknown): void {
    this.#values.set(key, value ?? null);
    this.#onWrite(key, value ?? null);
  }

  delete(key: string): void {
    if (this.#values.delete(key)) this.#onWrite(key, undefined);
  }

  entries(): [string, unknown][] {
    return [...this.#values];
  }
}
