import type { KeyDeclaration } from '../model/project.ts';
import type { Team } from './team.ts';

export type Entries = Iterable<readonly [string, unknown]>;

/** Slots of keys that are not kept in a blackboard's list. */
const UNLISTED = -1;
const OF_TEAM = -2;

/** A program's keys, numbered so that its nodes reach them without a search. It grows only while that is built. */
export class KeyTable {
  readonly declared: ReadonlyMap<string, KeyDeclaration>;
  readonly slots = new Map<string, number>();
  size = 0;

  constructor(declared: readonly KeyDeclaration[]) {
    this.declared = new Map(declared.map((declaration) => [declaration.key, declaration]));
    for (const { key, team } of declared) this.slots.set(key, team ? OF_TEAM : this.size++);
  }

  slotOf(key: string): number {
    return this.slots.get(key) ?? UNLISTED;
  }

  claim(key: string): number {
    if (!this.slots.has(key)) this.slots.set(key, this.size++);
    return this.slotOf(key);
  }
}

export interface BoardOwner {
  /** An undefined value means that the key was deleted. */
  wrote(key: string, value: unknown, old: unknown): void;
}

/** An agent's shared memory. A missing key reads as null. */
export class Blackboard {
  readonly #owner: BoardOwner;
  #table!: KeyTable;
  #team: Team | undefined;
  /** By slot. A missing key's is undefined. */
  #values!: unknown[];
  #others: Map<string, unknown> | undefined;

  constructor(values: Entries, table: KeyTable, owner: BoardOwner) {
    this.#owner = owner;
    this.load(values, table);
  }

  /** Starts again from these values, telling nobody. A team that has a value for one of its keys keeps that. */
  load(values: Entries, table: KeyTable, team?: Team): void {
    this.#table = table;
    this.#team = team;
    this.#values = Array<unknown>(table.size).fill(undefined);
    this.#others = undefined;
    for (const [key, value] of team ? new Map(values) : values) {
      const slot = table.slotOf(key);
      if (slot >= 0) this.#values[slot] = value ?? null;
      else if (!team || slot === UNLISTED || !team.values.has(key)) this.mapOf(slot).set(key, value ?? null);
    }
  }

  get(key: string): unknown {
    return this.read(this.#table.slotOf(key), key);
  }

  has(key: string): boolean {
    return this.find(this.#table.slotOf(key), key) !== undefined;
  }

  set(key: string, value: unknown): void {
    this.write(this.#table.slotOf(key), key, value ?? null);
  }

  delete(key: string): void {
    if (this.has(key)) this.write(this.#table.slotOf(key), key, undefined);
  }

  entries(): [string, unknown][] {
    const entries: [string, unknown][] = [];
    for (const [key, slot] of this.#table.slots) {
      const value = this.find(slot, key);
      if (value !== undefined) entries.push([key, value]);
    }
    for (const entry of this.#others ?? []) if (!this.#table.slots.has(entry[0])) entries.push(entry);
    return entries;
  }

  /** `slot` is the key's in the table of the agent's program. */
  read(slot: number, key: string): unknown {
    return this.find(slot, key) ?? null;
  }

  /** An undefined value deletes the key. */
  write(slot: number, key: string, value: unknown): void {
    const old = this.find(slot, key);
    if (slot >= 0) this.#values[slot] = value;
    else if (value === undefined) this.mapOf(slot).delete(key);
    else this.mapOf(slot).set(key, value);
    this.#owner.wrote(key, value, old);
    if (slot === OF_TEAM) this.#team?.watchers.forEach((tell) => tell(key, value, this.#owner));
  }

  // Not #methods, which would cost each blackboard a field.
  private find(slot: number, key: string): unknown {
    if (slot >= 0) return this.#values[slot];
    return (slot === OF_TEAM && this.#team ? this.#team.values : this.#others)?.get(key);
  }

  private mapOf(slot: number): Map<string, unknown> {
    return slot === OF_TEAM && this.#team ? this.#team.values : (this.#others ??= new Map());
  }
}
