import type { Instance } from '../../../engine/outline.ts';
import type { PortValue } from '../../../model/ports.ts';
import { describeMisfit, keyIn, parseAs } from '../literals.ts';
import { builtInPort, scriptIn } from '../ports.ts';
import { runScript } from '../script/evaluate.ts';
import { isTrue } from '../script/operators.ts';
import { ScriptError, type Value, accessesIn } from '../script/parse.ts';
import type { BtcppNodeType } from '../nodes/record.ts';
import type { Version } from '../version.ts';
import type { Entries } from './entries.ts';

const LONGEST_QUOTE = 60;

function shortened(text: string): string {
  return text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text;
}

function textOf(value: unknown): string {
  return typeof value === 'string' ? value : JSON.stringify(value);
}

/** A value from a port or the blackboard as a port of that type reads it; undefined if it does not fit. */
export function readAs(type: string | undefined, value: unknown, version: Version): unknown {
  if (value === undefined) return undefined;
  const text = textOf(typeof value === 'boolean' && type !== 'string' ? Number(value) : value);
  const read = parseAs(type, text, version);
  // A text is cut short after its number, but version 4 does not round an entry that holds a number.
  return version === 4 && typeof value === 'number' && typeof read === 'number' && read !== value
    ? undefined
    : read;
}

/** As `readAs`, but throws if it does not fit. */
export function convert(
  port: string,
  type: string | undefined,
  value: unknown,
  version: Version = 4,
): unknown {
  const converted = readAs(type, value, version);
  if (converted === undefined) throw new ScriptError(describeMisfit(port, type, shortened(textOf(value))));
  return converted;
}

/** A node's ports at run time. What cannot be read throws a `ScriptError`. */
export class NodePorts {
  readonly #type: BtcppNodeType;
  readonly #byName: ReadonlyMap<string, PortValue>;
  readonly #entries: () => Entries;
  readonly #version: Version;

  constructor({ node, type }: Instance, version: Version, entries: () => Entries) {
    this.#version = version;
    this.#type = type as BtcppNodeType;
    this.#byName = new Map(node.ports?.map((port) => [port.name, port]));
    this.#entries = entries;
  }

  /** As written. */
  text(name: string): string | undefined {
    return this.#byName.get(name)?.value;
  }

  /** The key that it names in braces, if it does. */
  key(name: string): string | undefined {
    return keyIn(name, this.text(name) ?? '', this.#version);
  }

  /** Its literal, its entry's value or its default; undefined if it has none. */
  find(name: string): unknown {
    const key = this.key(name);
    return key === undefined
      ? (this.text(name) ?? builtInPort(this.#type, name)?.default)
      : this.#entries().get(key);
  }

  /** Its value, of the type that the port is declared with. */
  get<Type = number>(name: string): Type {
    const value = this.find(name);
    if (value !== undefined)
      return convert(name, builtInPort(this.#type, name)?.type, value, this.#version) as Type;
    const key = this.key(name);
    throw new ScriptError(
      key ? `${name} reads {${key}}, which is not on the blackboard.` : `${name} needs a value.`,
    );
  }

  /** Its literal or default as a number, or NaN if it is read from the blackboard. */
  fixed(name: string): number {
    return this.key(name) === undefined ? Number(this.find(name)) : NaN;
  }

  /** Writes the entry that it names, if it names one. */
  set(name: string, value: unknown): void {
    const key = this.key(name);
    if (key !== undefined) this.#entries().set(key, value);
  }

  run(name: string): Value {
    return this.#inScript(name, (value) => value);
  }

  holds(name: string): boolean {
    return this.#inScript(name, isTrue);
  }

  /** "mode was "idle"", or "mode was not on the blackboard". A literal goes by its port's name. */
  describe(name: string): string {
    const [key, value] = [this.key(name), this.find(name)];
    if (value === undefined) return key ? `${key} was not on the blackboard` : `${name} had no value`;
    return `${key ?? name} was ${shortened(JSON.stringify(value))}`;
  }

  /** "battery < 20 was true (battery was 12)". The script has run, so keys that it writes are left out. */
  describeTest(name: string, held: boolean): string {
    const script = scriptIn(this.#source(name));
    const accesses = script instanceof ScriptError ? [] : script.flatMap(accessesIn);
    const reads = new Set(accesses.map(([key]) => key));
    for (const [key, access] of accesses) if (access === 'write') reads.delete(key);
    const values = [...reads].flatMap((key) => {
      const value = this.#entries().get(key);
      return value === undefined ? [] : [`${key} was ${shortened(JSON.stringify(value))}`];
    });
    return `“${shortened(this.#source(name).value)}” was ${held}${values.length > 0 ? ` (${values.join(', ')})` : ''}`;
  }

  #source(name: string): PortValue {
    const port = this.#byName.get(name);
    return port && this.key(name) === undefined ? port : { name, value: this.get<string>(name) };
  }

  #inScript<Outcome>(name: string, conclude: (value: Value) => Outcome): Outcome {
    const script = scriptIn(this.#source(name));
    try {
      if (script instanceof ScriptError) throw script;
      return conclude(runScript(script, this.#entries()));
    } catch (error) {
      throw error instanceof ScriptError ? new ScriptError(`In ${name}: ${error.message}`) : error;
    }
  }
}
