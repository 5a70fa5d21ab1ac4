// Puts the values of a key's fields together.
import { isData } from '../engine/operators.ts';
import type { Json } from '../model/project.ts';
import type { Variable } from './key-values.ts';

/** Of a key with fields, how many combinations of their values are used. */
const MOST_VALUES = 64;
/** Of a list, how many different items are used, and how long it may be. */
const MOST_ITEMS = 8;
const LONGEST_LIST = 32;

export function distinct(values: readonly Json[]): Json[] {
  return [...new Map(values.map((value) => [JSON.stringify(value), value])).values()];
}

function withField(owner: Json, [field, ...rest]: readonly string[], value: Json): Json {
  if (field === undefined) return value;
  const fields = new Map<string, Json>(isData(owner) ? Object.entries(owner as object) : []);
  return Object.fromEntries(fields.set(field, withField(fields.get(field) ?? null, rest, value)));
}

/** The usual value comes first. All are of its type, since a comparison across types can be a fault. */
export function wholeValues(variables: readonly Variable[]): Json[] {
  return variables.reduce<Json[]>(
    (wholes, { fields, values, usual: first, isComplete }) => {
      // A key that is computed with is safest as a number, which can be joined to text too.
      const usual =
        (isComplete || typeof first === 'number' ? first : values.find((one) => typeof one === 'number')) ??
        first;
      const alike = new Set([usual, ...values.filter((one) => one !== null && typeof one === typeof usual)]);
      const all = distinct(
        [...alike].flatMap((value) => wholes.map((whole) => withField(whole, fields, value))),
      );
      const stride = Math.ceil(all.length / MOST_VALUES);
      return fields.length > 0 ? all.filter((_, at) => at % stride === 0) : all;
    },
    [null],
  );
}

/** One key's variables, with those of the list's items and length made into whole lists. */
export function withWholeLists(variables: readonly Variable[], list: Variable): Variable[] {
  const depth = list.fields.length;
  const inner = variables.filter(
    ({ fields }) => fields.length > depth && list.fields.every((field, at) => fields[at] === field),
  );
  if (inner.length === 0) return [...variables];
  const lengths = inner.filter(({ fields }) => fields[depth] === 'length');
  const ofItems = inner
    .filter((one) => !lengths.includes(one))
    .map((one) => ({ ...one, fields: one.fields.slice(depth + 1) }));
  const all = ofItems.length > 0 ? wholeValues(ofItems) : [1];
  const items = all.filter((_, at) => at % Math.ceil(all.length / MOST_ITEMS) === 0);
  const counts = [2, ...lengths.flatMap(({ values }) => values)].filter(
    (count) => Number.isInteger(count) && (count as number) >= 0 && (count as number) <= LONGEST_LIST,
  );
  const values = distinct([
    ...items.map((item) => [item]),
    [],
    items,
    items.toReversed(),
    ...counts.map((count) => Array.from({ length: count as number }, (_, at) => items[at % items.length]!)),
    ...list.values.filter((value) => value === null),
  ]);
  return variables.flatMap((one) =>
    one === list ? { ...list, values, usual: values[0]! } : inner.includes(one) ? [] : one,
  );
}
