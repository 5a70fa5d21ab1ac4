import type { Agent } from '../engine/agent.ts';
import { Blackboard, KeyTable } from '../engine/blackboard.ts';
import { fieldOf, isData } from '../engine/operators.ts';
import type { Variable } from '../simulation/key-values.ts';

/** The side of a runner that its blackboard sees. */
export interface ValueSource {
  /** Whether the node at work depends on the key's value. */
  isRead(key: string): boolean;
  /** `present` is undefined if the variable must be given a value. `isLate` says that the tick has used the key already. */
  choose(variable: Variable, present: unknown, isLate: boolean): unknown;
  /** Told when a value that was chosen is read again. */
  reread(variable: Variable): void;
  /** Told of each value that the game must write for the run to happen. */
  supply(key: string, value: unknown, isLate: boolean): void;
}

function withField(owner: unknown, [field, ...rest]: readonly string[], value: unknown): unknown {
  if (field === undefined) return value;
  const holder = isData(owner) ? owner : /^\d$/.test(field) ? [] : {};
  const inner = withField(fieldOf(holder, field), rest, value);
  if (!Array.isArray(holder) || !/^\d$/.test(field)) return { ...(holder as object), [field]: inner };
  const length = Math.max(holder.length, Number(field) + 1);
  return Array.from({ length }, (_, at): unknown => (at === Number(field) ? inner : (holder[at] ?? null)));
}

/**
 * A blackboard that a game may have written to. After `open`, each key's value is chosen when it is first read,
 * which is as good as choosing them all at once, since nothing has looked at it meanwhile.
 */
export class OpenBlackboard extends Blackboard {
  readonly #variables: ReadonlyMap<string, readonly Variable[]>;
  readonly #source: ValueSource;
  readonly #keys: KeyTable;
  /** By key, whether its value was chosen, and not written by the tree. */
  readonly #closed = new Map<string, boolean>();

  /** The keys that this tick had read or written when it was last opened. */
  readonly #used = new Set<string>();

  constructor(
    values: Iterable<readonly [string, unknown]>,
    agent: Agent,
    variables: ReadonlyMap<string, readonly Variable[]>,
    source: ValueSource,
  ) {
    super(values, agent.program.keys, agent);
    this.#variables = variables;
    this.#source = source;
    this.#keys = agent.program.keys;
  }

  beginTick(): void {
    this.open();
    if (this.#used.size > 0) this.#used.clear();
  }

  /** Without `keys`, it opens them all. */
  open(keys?: readonly string[]): void {
    if (this.#closed.size === 0) return;
    for (const key of keys ?? this.#closed.keys()) if (this.#closed.delete(key)) this.#used.add(key);
  }

  /** Whether this tick has read or written the key. */
  isUsed(key: string): boolean {
    return this.#closed.has(key) || this.#used.has(key);
  }

  /** The key's value, with no question asked. */
  peek(key: string): unknown {
    return super.read(this.#keys.slotOf(key), key);
  }

  override read(slot: number, key: string): unknown {
    const variables = this.#variables.get(key);
    if (!variables) return super.read(slot, key);
    const isChosen = this.#closed.get(key);
    if (isChosen) for (const variable of variables) this.#source.reread(variable);
    else if (isChosen === undefined && this.#source.isRead(key)) this.#choose(slot, key, variables);
    else this.#closed.set(key, false);
    return super.read(slot, key);
  }

  override write(slot: number, key: string, value: unknown): void {
    this.#closed.set(key, false);
    super.write(slot, key, value);
  }

  override delete(key: string): void {
    this.#closed.set(key, false);
    super.delete(key);
  }

  #choose(slot: number, key: string, variables: readonly Variable[]): void {
    const before = super.read(slot, key);
    const isLate = this.#used.has(key);
    let value = before;
    for (const variable of variables) {
      const present = variable.fields.reduce(fieldOf, value);
      const chosen = this.#source.choose(
        variable,
        present === null && variable.isNeeded ? undefined : present,
        isLate,
      );
      if (chosen !== present) value = withField(value, variable.fields, chosen);
      // What has been chosen to be null has no fields.
      if (chosen === null && present !== null && variable.fields.length === 0) break;
    }
    if (value !== before) {
      super.write(slot, key, value);
      this.#source.supply(key, value, isLate);
    }
    this.#closed.set(key, true);
  }
}
