/**
 * Makes a WebAssembly module count its work. QuickJS's own counter sees only JavaScript's jumps and calls,
 * so to it a search through a huge array is one step. This one sees every loop, inside built-ins too.
 */

/** What `withMeter` adds to a module's exports. */
export interface MeterExports {
  /** The steps left. The module traps when they run out. */
  readonly fuel: WebAssembly.Global;
  /** The C stack's pointer, which a trap leaves wherever it was. */
  readonly stack: WebAssembly.Global;
}

const Section = { Global: 6, Export: 7, Code: 10 } as const;
const Op = {
  Unreachable: 0x00,
  Loop: 0x03,
  If: 0x04,
  End: 0x0b,
  BranchTable: 0x0e,
  GetGlobal: 0x23,
  SetGlobal: 0x24,
  Constant: 0x41,
  Float32: 0x43,
  Float64: 0x44,
  IsLess: 0x48,
  Subtract: 0x6b,
  ShiftRight: 0x76,
  Extended: 0xfc,
} as const;
const Extended = { LastConversion: 7, Copy: 10, Fill: 11 } as const;
const HEADER_BYTES = 8;
const NO_RESULT = 0x40;
const GLOBAL_KIND = 3;
const STACK_GLOBAL = 0;
const MUTABLE_INTEGER = [0x7f, 1, Op.Constant, 0, Op.End];
/** Copying or filling costs a step for each 2⁵ bytes. */
const BYTES_A_STEP_LOG2 = 5;

/** Ranges of opcodes, and how many variable-length numbers follow each. */
const OPERANDS = [
  [0x00, 0x01, 0],
  [0x02, 0x04, 1],
  [0x05, 0x05, 0],
  [0x0b, 0x0b, 0],
  [0x0c, 0x0d, 1],
  [0x0f, 0x0f, 0],
  [0x10, 0x10, 1],
  [0x11, 0x11, 2],
  [0x1a, 0x1b, 0],
  [0x20, 0x24, 1],
  [0x28, 0x3e, 2],
  [0x3f, 0x42, 1],
  [0x45, 0xc4, 0],
] as const;
const OPERAND_COUNTS = Array.from(
  { length: 256 },
  (_, op) => OPERANDS.find(([first, last]) => op >= first && op <= last)?.[2],
);

class Reader {
  readonly bytes: Uint8Array;
  at = 0;

  constructor(bytes: Uint8Array) {
    this.bytes = bytes;
  }

  get isDone(): boolean {
    return this.at >= this.bytes.length;
  }

  byte(): number {
    return this.bytes[this.at++]!;
  }

  number(): number {
    for (let value = 0, scale = 1; ; scale *= 128) {
      const byte = this.byte();
      value += (byte % 128) * scale;
      if (byte < 128) return value;
    }
  }

  skipNumbers(count: number): void {
    for (let left = count; left > 0; left--) this.number();
  }

  take(length = this.bytes.length - this.at): Uint8Array {
    return this.bytes.subarray(this.at, (this.at += length));
  }
}

function encode(value: number): number[] {
  return value < 128 ? [value] : [(value % 128) + 128, ...encode(value >>> 7)];
}

function join(parts: readonly ArrayLike<number>[]): Uint8Array<ArrayBuffer> {
  const joined = new Uint8Array(parts.reduce((sum, { length }) => sum + length, 0));
  let at = 0;
  for (const part of parts) {
    joined.set(part, at);
    at += part.length;
  }
  return joined;
}

const sized = (bytes: Uint8Array): Uint8Array => join([encode(bytes.length), bytes]);

function append(list: Reader, entries: readonly number[][]): Uint8Array {
  return join([encode(list.number() + entries.length), list.take(), ...entries]);
}

function exportOf(name: keyof MeterExports, global: number): number[] {
  return [...sized(new TextEncoder().encode(name)), GLOBAL_KIND, ...encode(global)];
}

/** Moves past one instruction, and says what kind of work it is to be charged as. */
function readInstruction(code: Reader): 'loop' | 'bulk' | undefined {
  const op = code.byte();
  if (op === Op.BranchTable) code.skipNumbers(code.number() + 1);
  else if (op === Op.Float32 || op === Op.Float64) code.take(op === Op.Float32 ? 4 : 8);
  else if (op === Op.Extended) {
    const extended = code.number();
    if (extended <= Extended.LastConversion) return undefined;
    if (extended !== Extended.Copy && extended !== Extended.Fill)
      throw new Error(`Unknown extended WebAssembly instruction ${extended}.`);
    code.skipNumbers(extended === Extended.Copy ? 2 : 1);
    return 'bulk';
  } else if (OPERAND_COUNTS[op] === undefined) throw new Error(`Unknown WebAssembly instruction ${op}.`);
  else code.skipNumbers(OPERAND_COUNTS[op]);
  return op === Op.Loop ? 'loop' : undefined;
}

function meterFunctions(section: Reader, fuel: number, scratch: number): Uint8Array {
  const get = (global: number): number[] => [Op.GetGlobal, ...encode(global)];
  const set = (global: number): number[] => [Op.SetGlobal, ...encode(global)];
  const spend = (amount: number[]): number[] => [get(fuel), amount, Op.Subtract, set(fuel)].flat();
  const trapIfEmpty = [get(fuel), Op.Constant, 0, Op.IsLess, Op.If, NO_RESULT, Op.Unreachable, Op.End].flat();
  const eachTurn = [...spend([Op.Constant, 1]), ...trapIfEmpty];
  const bulkCost = [get(scratch), Op.Constant, BYTES_A_STEP_LOG2, Op.ShiftRight].flat();
  const beforeBulk = [set(scratch), spend(bulkCost), get(scratch)].flat();

  const count = section.number();
  const functions = Array.from({ length: count }, () => {
    const code = new Reader(section.take(section.number()));
    const parts: ArrayLike<number>[] = [];
    let copied = 0;
    code.skipNumbers(code.number() * 2);
    while (!code.isDone) {
      const start = code.at;
      const work = readInstruction(code);
      if (!work) continue;
      const place = work === 'loop' ? code.at : start;
      parts.push(code.bytes.subarray(copied, place), work === 'loop' ? eachTurn : beforeBulk);
      copied = place;
    }
    return sized(join([...parts, code.bytes.subarray(copied)]));
  });
  return join([encode(count), ...functions]);
}

/** The module must be Emscripten's kind: it imports no globals, and its first is the stack pointer. */
export function withMeter(wasm: Uint8Array): Uint8Array<ArrayBuffer> {
  const module = new Reader(wasm);
  const parts: ArrayLike<number>[] = [module.take(HEADER_BYTES)];
  let fuel = 0;
  while (!module.isDone) {
    const id = module.byte();
    let body = module.take(module.number());
    if (id === Section.Global) {
      fuel = new Reader(body).number();
      body = append(new Reader(body), [MUTABLE_INTEGER, MUTABLE_INTEGER]);
    } else if (id === Section.Export) {
      body = append(new Reader(body), [exportOf('fuel', fuel), exportOf('stack', STACK_GLOBAL)]);
    } else if (id === Section.Code) body = meterFunctions(new Reader(body), fuel, fuel + 1);
    parts.push([id], sized(body));
  }
  return join(parts);
}
