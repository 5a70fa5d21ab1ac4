import { describeType } from '../engine/operators.ts';
import { RUN_LIMITS } from '../model/limits.ts';
import type { Json } from '../model/project.ts';

function isPlain(value: object): boolean {
  return [Object.prototype, null].includes(Object.getPrototypeOf(value) as object);
}

/** A few words for a value that cannot be shown whole. */
export function describeValue(value: unknown): string {
  if (value === undefined || typeof value === 'number') return String(value);
  if (typeof value !== 'object' || value === null || Array.isArray(value) || isPlain(value))
    return describeType(value);
  return `an instance of ${value.constructor.name || 'a class'}`;
}

/** A deep copy, in which `replace` gives what stands for each part that is not JSON data. `count` is told of every part. */
export function copyAsJson(whole: unknown, replace: (part: unknown) => Json, count?: () => void): Json {
  const above: unknown[] = [];
  const copy = (value: unknown): Json => {
    count?.();
    if (value === null || typeof value === 'string' || typeof value === 'boolean' || Number.isFinite(value))
      return value as Json;
    const isData = typeof value === 'object' && (Array.isArray(value) || isPlain(value));
    if (!isData || above.includes(value) || above.length >= RUN_LIMITS.valueNesting) return replace(value);
    above.push(value);
    const result = Array.isArray(value)
      ? Array.from(value, copy)
      : Object.fromEntries(
          Object.entries(value).flatMap(([field, part]) => (part === undefined ? [] : [[field, copy(part)]])),
        );
    above.pop();
    return result;
  };
  return copy(whole);
}
