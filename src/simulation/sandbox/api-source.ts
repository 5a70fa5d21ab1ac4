import { WORLD_ACTIONS } from '../world/actions.ts';
import { CODE_LIMITS } from './limits.ts';
import { WORLD_FIELDS } from './world-fields.ts';

/** The value of `RUNNING` in task code. */
export const RUNNING = 'RUNNING';

/**
 * The API, as it is built inside the sandbox. It is given one function, which takes a request and gives an
 * answer, both as JSON text. Task code can tamper with all of this, so the host checks whatever it is sent.
 */
export const API_SOURCE = `(host) => {
  const { parse, stringify } = JSON;
  const RUNNING = '${RUNNING}';
  let entryLine;
  let view;

  const kindOf = (value) =>
    typeof value === 'function' ? 'a function'
    : typeof value === 'bigint' ? 'a BigInt'
    : typeof value === 'symbol' ? 'a Symbol'
    : typeof value === 'string' ? 'the text ' + stringify(value.slice(0, 40))
    : Array.isArray(value) ? 'a list'
    : Object(value) !== value ? String(value)
    : isPlain(value) ? 'an object'
    : 'a ' + (value.constructor?.name || 'special object');
  const isPlain = (value) => {
    const prototype = Object.getPrototypeOf(value);
    return prototype === Object.prototype || prototype === null;
  };
  const onlyData = (_, value) => {
    const type = typeof value;
    if (
      type === 'object' ? value === null || Array.isArray(value) || isPlain(value)
      : type === 'number' ? Number.isFinite(value)
      : type === 'string' || type === 'boolean' || type === 'undefined'
    ) return value;
    throw new TypeError('Only JSON data can be kept or passed on, and ' + kindOf(value) + ' is not.');
  };
  const ask = (...request) => parse(host(stringify(request, onlyData)));
  const show = (value) => {
    if (Object(value) !== value || value instanceof Error) return String(value);
    try {
      return stringify(value instanceof Set || value instanceof Map ? [...value] : value) ?? kindOf(value);
    } catch {
      return kindOf(value);
    }
  };

  const random = () => ask('random');
  const log = (...values) => void ask('log', values.map(show).join(' ').slice(0, ${CODE_LIMITS.lineLength + 1}));
  const blackboard = {
    get: (key) => ask('get', key),
    has: (key) => ask('has', key),
    set: (key, value) => void ((view = undefined), ask('set', key, value)),
    delete: (key) => void ((view = undefined), ask('delete', key)),
  };
  const world = {};
  for (const field of ${JSON.stringify(Object.keys(WORLD_FIELDS))})
    Object.defineProperty(world, field, { enumerable: true, get: () => (view ??= ask('describe'))[field] });
  for (const name of ${JSON.stringify([...WORLD_ACTIONS.keys()])})
    world[name] = (...args) => {
      view = undefined;
      return ask('act', name, args.map((value) => (value === undefined ? [] : [value])));
    };

  Math.random = random;
  Object.defineProperty(globalThis, 'RUNNING', { value: RUNNING });
  globalThis.console = { log, info: log, warn: log, error: log, debug: log };

  return {
    reserve: new ArrayBuffer(16384),
    call(given) {
      const { entry, hasWorld, held, down, up, ...data } = parse(given);
      if (typeof tick !== 'function') throw 'The code must define function tick(task).';
      const run = entry === 'tick' ? tick : typeof halt === 'function' ? halt : () => {};
      entryLine = run.lineNumber;
      const input = { held: new Set(held), down: new Set(down), up: new Set(up) };
      const task = { ...data, blackboard, random, log, input, world: hasWorld ? world : undefined };
      const result = run(task);
      if (result instanceof Promise) throw entry + ' cannot be async. To wait, return RUNNING from tick.';
      if (entry === 'tick' && typeof result !== 'boolean' && result !== RUNNING) {
        entryLine = globalThis.returnLine ?? entryLine;
        throw 'tick must return true, false or RUNNING, but returned ' + kindOf(result) + '.';
      }
      if (kindOf(task.state) !== 'an object') throw 'task.state must be an object, but is ' + kindOf(task.state) + '.';
      return stringify([entry === 'tick' ? result : true, task.state], onlyData);
    },
    explain(error) {
      const { stack } = arguments.length > 0 ? Object(error) : new Error();
      const message = error instanceof Error && error.name === 'Error' ? error.message : error;
      const { lastThrow } = globalThis;
      const line = arguments.length > 0 && lastThrow && Object.is(lastThrow.value, error) ? lastThrow.line : entryLine;
      return stringify([show(message).slice(0, ${CODE_LIMITS.lineLength}), String(stack), line]);
    },
  };
}`;
