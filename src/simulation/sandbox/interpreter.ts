import type { QuickJSHandle } from 'quickjs-emscripten-core';
import type { Status } from '../../engine/status.ts';
import type { TaskContext } from '../../engine/task.ts';
import { formatCount } from '../../model/limits.ts';
import { renameInCode } from '../renaming/code.ts';
import type { WorldAccess } from '../world/access.ts';
import { TaskFault } from '../world/call.ts';
import { withLine } from './fault-line.ts';
import { API_SOURCE } from './api-source.ts';
import { CODE_LIMITS } from './limits.ts';
import { AMPLE_FUEL, type Image, type Machine, startMachine } from './machine.ts';
import { markLines } from './mark-lines.ts';
import { CodeCall } from './code-call.ts';

const FILE_NAME = 'task.js';
const LINE_IN_STACK = /[( ]task\.js:(\d+)/;
/** Steps past the limit in which QuickJS may stop by itself, which gives a more exact line than a trap. */
const GRACE_STEPS = 1_000_000;
const STEPS_A_REQUEST = 1000;
const CACHE_BYTES = 64 * 1024 * 1024;

const OUT_OF_STEPS = `The code took more than ${formatCount(CODE_LIMITS.steps)} steps in one call. Is a loop endless? To wait, return RUNNING.`;
const OUT_OF_MEMORY = 'The code ran out of memory.';
const OUT_OF_STACK = 'The code is nested too deeply. Does a function call itself without end?';

/** Runs task code. Each call starts from an image of the machine, so no call leaves a trace for the next. */
export class Interpreter {
  /** Offered here because it needs the parser, which loads with the interpreter. */
  readonly renameInCode = renameInCode;
  readonly #machine: Machine;
  readonly #call: QuickJSHandle;
  readonly #explain: QuickJSHandle;
  /** Frees a block kept for the purpose, so that there is room to say where memory ran out. */
  readonly #makeRoom: () => void;
  readonly #blank: Image;
  /** The machine after each code's top level has run, or `#blank` if that has to run for every call. */
  readonly #images = new Map<string, Image>();
  #cachedBytes = 0;
  #codeCall: CodeCall | undefined;
  #requests = 0;

  static async start(): Promise<Interpreter> {
    return new Interpreter(await startMachine());
  }

  private constructor(machine: Machine) {
    const { context, fuel } = machine;
    this.#machine = machine;
    context.runtime.setInterruptHandler(() => fuel.value < GRACE_STEPS);
    const host = context.newFunction('host', (request) => this.#answer(request));
    const build = context.unwrapResult(context.evalCode(API_SOURCE, 'api', { type: 'global', strict: true }));
    const api = context.unwrapResult(context.callFunction(build, context.undefined, host));
    this.#call = context.getProp(api, 'call');
    this.#explain = context.getProp(api, 'explain');
    const reserve = context.newString('reserve');
    this.#makeRoom = () => context.setProp(api, reserve, context.undefined);
    this.#blank = machine.capture();
  }

  run(
    code: string,
    entry: 'tick' | 'halt',
    task: TaskContext,
    world: WorldAccess | undefined,
  ): Status | boolean {
    const codeCall = new CodeCall(task, world);
    const { context } = this.#machine;
    const opening = codeCall.opening(entry);
    this.#codeCall = codeCall;
    this.#load(code);
    const closing = this.#metered(() =>
      context.callFunction(this.#call, context.undefined, context.newString(opening)),
    );
    try {
      return codeCall.close(closing);
    } catch (error) {
      if (error instanceof TaskFault) throw error;
      throw new TaskFault("The code has changed JavaScript's own objects beyond use.");
    }
  }

  #load(code: string): void {
    const machine = this.#machine;
    const known = this.#images.get(code);
    if (!known) machine.wipe();
    machine.restore(known ?? this.#blank);
    if (known && known !== this.#blank) return;
    if (!known) this.#remember(code, this.#blank);
    this.#requests = 0;
    const source = markLines(code);
    this.#metered(() => machine.context.evalCode(source, FILE_NAME, { type: 'global', strict: true }));
    if (!known && this.#requests === 0) this.#remember(code, machine.capture());
  }

  #remember(code: string, image: Image): void {
    if (this.#cachedBytes > CACHE_BYTES) {
      this.#images.clear();
      this.#cachedBytes = 0;
    }
    this.#images.set(code, image);
    this.#cachedBytes += image === this.#blank ? code.length : image.statics.length + image.heap.length;
  }

  /** An error thrown here is thrown in the task code, at the line that asked. */
  #answer(request: QuickJSHandle): QuickJSHandle | { error: QuickJSHandle } {
    const machine = this.#machine;
    const { context, fuel } = machine;
    const left: number = fuel.value;
    fuel.value = AMPLE_FUEL;
    this.#requests++;
    try {
      return context.newString(this.#codeCall?.answer(context.getString(request)) ?? 'null');
    } catch (error) {
      return { error: context.newError((error as Error).message) };
    } finally {
      fuel.value = machine.isFull ? 0 : left - STEPS_A_REQUEST - (AMPLE_FUEL - fuel.value);
    }
  }

  /** Gives the text that the work results in, if it is text. Throws a `TaskFault`. */
  #metered(work: () => { value: QuickJSHandle; error?: undefined } | { error: QuickJSHandle }): string {
    const machine = this.#machine;
    const { context, fuel } = machine;
    let thrown: QuickJSHandle | undefined;
    fuel.value = CODE_LIMITS.steps + GRACE_STEPS;
    try {
      const result = work();
      if (!result.error && !machine.isFull)
        return context.typeof(result.value) === 'string' ? context.getString(result.value) : '';
      thrown = result.error;
    } catch {
      // A trap, or the host's own stack overflowing. The task code's frames are still in place to be read.
    }
    const limit = machine.isFull ? OUT_OF_MEMORY : fuel.value < GRACE_STEPS ? OUT_OF_STEPS : undefined;
    const { message, line } = this.#explanation(thrown);
    const isTooDeep = !thrown || /^\w+Error: stack overflow$/.test(message);
    throw new TaskFault(withLine(limit ?? (isTooDeep ? OUT_OF_STACK : message), line));
  }

  /** Describes what the task code threw, or else where it stopped. Reading it may run more of the task code. */
  #explanation(thrown: QuickJSHandle | undefined): { message: string; line?: number } {
    const { context, fuel } = this.#machine;
    this.#codeCall = undefined;
    fuel.value = 2 * GRACE_STEPS;
    try {
      this.#makeRoom();
      const { value } = context.callFunction(this.#explain, context.undefined, thrown ? [thrown] : []) as {
        value: QuickJSHandle;
      };
      const [message, stack, line] = JSON.parse(context.getString(value)) as [string, string, number];
      return {
        message: message.slice(0, CODE_LIMITS.lineLength),
        line: Number(LINE_IN_STACK.exec(stack)?.[1] ?? line),
      };
    } catch {
      return { message: 'The code threw something that cannot be shown.' };
    }
  }
}
