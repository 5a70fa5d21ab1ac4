import { DecodeError, decode } from '@msgpack/msgpack';
import { OUTSIDE } from '../../engine/events.ts';
import { copyAsJson } from '../../library/json-data.ts';
import { wireName, wireValue } from '../../library/live/wire-value.ts';
import type { WireEvent } from '../../live/protocol.ts';
import type { Json } from '../../model/project.ts';
import { RobotRefusal } from './frames.ts';
import type { RobotLink } from './link.ts';

/** The robot's name for the outermost blackboard, which it adds to a reply that has any other. */
const ROOT = 'ROOT';

function entriesOf(map: unknown): [string, unknown][] {
  return typeof map === 'object' && map !== null ? Object.entries(map) : [];
}

/** An integer that a number would round, such as a time in nanoseconds, is given as its digits. */
function withoutBigInt(part: unknown): Json {
  if (typeof part !== 'bigint') return part as Json;
  return Number.isSafeInteger(Number(part)) ? Number(part) : String(part);
}

/** Polls a robot's blackboards, as one set of keys. */
export class Blackboards {
  /** Why the latest poll failed. */
  fault: string | undefined;
  readonly #link: RobotLink;
  /** By the robot's name for a blackboard, what its keys begin with here. The main tree's is first. */
  readonly #prefixes: Map<string, string>;
  readonly #names: readonly string[];
  #isRootKnown = false;
  #reply: Buffer | undefined;
  /** As JSON. */
  #values = new Map<string, string>();

  constructor(link: RobotLink, prefixes: ReadonlyMap<string, string>) {
    [this.#link, this.#prefixes, this.#names] = [link, new Map(prefixes), [...prefixes.keys()]];
  }

  get(key: string): unknown {
    return JSON.parse(this.#values.get(key) ?? 'null');
  }

  entries(): [string, unknown][] {
    return [...this.#values.keys()].map((key) => [key, this.get(key)]);
  }

  /** What has changed since the last poll. */
  async poll(): Promise<WireEvent[]> {
    const before = this.#values;
    try {
      await this.#read();
      this.fault = undefined;
    } catch (error) {
      if (!(error instanceof RobotRefusal || error instanceof DecodeError || error instanceof RangeError))
        throw error;
      this.fault = error.message;
    }
    if (before === this.#values) return [];
    const gone = [...before.keys()].filter((key) => !this.#values.has(key));
    const written = [...this.#values].filter(([key, json]) => before.get(key) !== json);
    return [
      ...gone.map((key): WireEvent => ['delete', OUTSIDE, key]),
      ...written.map(([key]): WireEvent => ['write', OUTSIDE, key, this.get(key)]),
    ];
  }

  async #read(): Promise<void> {
    if (!this.#isRootKnown) {
      // Beside the main tree's blackboard alone, the outermost one is the host's own, whose keys trees write as @key.
      const boards = new Map(entriesOf(decode(await this.#link.ask('B', this.#names[0] ?? ''))));
      if (boards.has(ROOT) && !this.#prefixes.has(ROOT)) this.#prefixes.set(ROOT, '@');
      this.#isRootKnown = true;
    }
    const reply = await this.#link.ask('B', this.#names.join(';'));
    if (this.#reply?.equals(reply)) return;
    const boards = new Map(entriesOf(decode(reply, { useBigInt64: true })));
    this.#reply = reply;
    this.#values = new Map(
      [...this.#prefixes].flatMap(([name, prefix]) =>
        entriesOf(boards.get(name)).map(([key, value]) => [
          wireName(prefix + key),
          wireValue(copyAsJson(value, withoutBigInt)),
        ]),
      ),
    );
  }
}
