import release from '@jitl/quickjs-wasmfile-release-sync';
import {
  DefaultIntrinsics,
  type QuickJSContext,
  newQuickJSWASMModuleFromVariant,
  newVariant,
} from 'quickjs-emscripten-core';
import { CODE_LIMITS } from './limits.ts';
import { type MeterExports, withMeter } from './meter.ts';

const PAGE_BYTES = 65_536;
/** This build keeps its static data first, then a C stack of this size, then its heap. */
const C_STACK_BYTES = 5 * 1024 * 1024;
/** For the host's own work inside the machine, which does not count against the task's steps. */
export const AMPLE_FUEL = 2 ** 30;

/** All that the interpreter knows at one moment between calls. */
export interface Image {
  readonly statics: Uint8Array;
  readonly heap: Uint8Array;
}

/** One QuickJS interpreter in a memory of fixed size, which can be put back exactly as it was. */
export interface Machine {
  readonly context: QuickJSContext;
  /** The steps left. Running out throws from whichever call into the context is under way. */
  readonly fuel: WebAssembly.Global;
  /** Whether memory has run out since the last `restore`. That empties the fuel. */
  readonly isFull: boolean;
  capture(): Image;
  /** Clears what earlier calls left, so that the next capture is small. A `restore` must follow. */
  wipe(): void;
  /** Also mends the machine after a trap. Handles made since the capture are void, and need no disposing. */
  restore(image: Image): void;
}

/** The page fetches its own asset. The command has the bytes in its bundle, as a data address. */
async function quickJsBytes(): Promise<Uint8Array> {
  const { default: address } = await (import.meta.env.SSR
    ? import('@jitl/quickjs-wasmfile-release-sync/wasm?url&inline')
    : import('@jitl/quickjs-wasmfile-release-sync/wasm?url'));
  const response = await fetch(address);
  if (!response.ok) throw new Error(`The JavaScript interpreter did not load (HTTP ${response.status}).`);
  return new Uint8Array(await response.arrayBuffer());
}

export async function startMachine(): Promise<Machine> {
  const module = await WebAssembly.compile(withMeter(await quickJsBytes()));
  const pages = CODE_LIMITS.memoryBytes / PAGE_BYTES;
  const wasmMemory = new WebAssembly.Memory({ initial: pages, maximum: pages });
  let meter!: MeterExports;
  const variant = newVariant(release, {
    wasmMemory,
    emscriptenModule: {
      instantiateWasm(imports, onSuccess) {
        const instance = new WebAssembly.Instance(module, imports);
        meter = instance.exports as unknown as MeterExports;
        meter.fuel.value = AMPLE_FUEL;
        onSuccess(instance);
        return instance.exports;
      },
    },
  });
  const runtime = (await newQuickJSWASMModuleFromVariant(variant)).newRuntime();
  runtime.setMaxStackSize(CODE_LIMITS.stackBytes);
  const context = runtime.newContext({ intrinsics: { ...DefaultIntrinsics, Date: false } });

  const { fuel, stack } = meter;
  const bytes = new Uint8Array(wasmMemory.buffer);
  const words = new Int32Array(wasmMemory.buffer);
  const heapStart: number = stack.value;
  let isFull = false;
  wasmMemory.grow = () => {
    isFull = true;
    fuel.value = 0;
    throw new RangeError('The memory is full.');
  };

  return {
    context,
    fuel,
    get isFull() {
      return isFull;
    },
    capture() {
      // The allocator marks the end of its heap, and only zeros follow.
      let end = words.length;
      while (words[end - 1] === 0) end--;
      return {
        statics: bytes.slice(0, heapStart - C_STACK_BYTES),
        heap: bytes.slice(heapStart, end * words.BYTES_PER_ELEMENT),
      };
    },
    wipe: () => void bytes.fill(0, heapStart),
    restore({ statics, heap }) {
      bytes.set(statics);
      bytes.set(heap, heapStart);
      stack.value = heapStart;
      fuel.value = AMPLE_FUEL;
      isFull = false;
    },
  };
}
