// Which keys a game would have to write, and with what.
import { type Formula, type NodeFacts, partsOf } from '../../engine/node-facts.ts';
import { type Instance, pathTo } from '../../engine/outline.ts';
import { groupBy } from '../../model/lists.ts';
import type { Json, SuppliedKey } from '../../model/project.ts';
import { type Variable, keysRead, variablesOf } from '../key-values.ts';

export interface KeyUser extends NodeFacts {
  readonly instance: Instance;
  /** The autopilot gives its results. */
  readonly isPiloted: boolean;
}

/** Of a key with fields, how many combinations of their values are used. */
const MOST_VALUES = 64;
const OUTPUT_NAME = /^out(put)?(_|$)|_out(put)?$|^result|^error_/i;

const keysIn = (formula: Formula): string[] =>
  partsOf(formula).flatMap((part) => (part.kind === 'key' ? part.key : []));

const assigned = ({ formulas }: NodeFacts): string[] =>
  formulas.flatMap(partsOf).flatMap((part) => (part.kind === 'assign' ? part.parts[0].key : []));

function withField(owner: Json, [field, ...rest]: readonly string[], value: Json): Json {
  if (field === undefined) return value;
  const fields = new Map(typeof owner === 'object' ? Object.entries(owner ?? {}) : []);
  return Object.fromEntries(fields.set(field, withField(fields.get(field) ?? null, rest, value)));
}

/** The usual value comes first. All are of its type, since a comparison across types can be a fault. */
function wholeValues(variables: readonly Variable[]): Json[] {
  return variables.reduce<Json[]>(
    (wholes, { fields, values, usual: first, isComplete }) => {
      // A key that is computed with is safest as a number, which can be joined to text too.
      const usual =
        (isComplete || typeof first === 'number' ? first : values.find((one) => typeof one === 'number')) ??
        first;
      const alike = new Set([usual, ...values.filter((one) => one !== null && typeof one === typeof usual)]);
      const all = [...alike].flatMap((value) => wholes.map((whole) => withField(whole, fields, value)));
      const distinct = [...new Map(all.map((value) => [JSON.stringify(value), value])).values()];
      const stride = Math.ceil(distinct.length / MOST_VALUES);
      return fields.length > 0 ? distinct.filter((_, at) => at % stride === 0) : distinct;
    },
    [null],
  );
}

/** Whether the writer has always run by the time that the reader does. */
function precedes(writer: KeyUser, reader: KeyUser): boolean {
  const { index } = reader.instance;
  if (writer.instance.index >= index || writer.instance.end > index || writer.extraResults?.length)
    return false;
  const path = pathTo(writer.instance).slice(0, -1);
  const shared = path.findLastIndex(({ end }) => end > index);
  return path.slice(shared).every(({ type }) => type.logic === 'and' || type.role === 'reference');
}

/** `starting` has the declared values, and `isSetElsewhere` knows of the keys that code or the world writes. */
export function suppliedKeys(
  users: readonly KeyUser[],
  starting: ReadonlyMap<string, Json>,
  isSetElsewhere: (key: string) => boolean,
): SuppliedKey[] {
  const byKey = (keysOf: (user: KeyUser) => Iterable<string>): ((key: string) => KeyUser[]) => {
    const pairs = users.flatMap((user) => [...new Set(keysOf(user))].map((key) => ({ key, user })));
    const groups = groupBy(pairs, ({ key }) => key);
    return (key) => groups.get(key)?.map(({ user }) => user) ?? [];
  };
  const formulas = users.flatMap((user) => user.formulas);
  const variables = variablesOf(formulas, starting);
  const readersOf = byKey((user) => [
    ...keysRead(user.formulas),
    ...(user.watched ?? []),
    ...(user.naming ?? []),
  ]);
  const writersOf = byKey(assigned);
  const loaded = new Set(users.flatMap((user) => user.loaded ?? []));
  const watched = new Set(users.flatMap((user) => user.watched ?? []));
  const naming = new Set(users.flatMap((user) => user.naming ?? []));
  const compared = new Set(formulas.filter(({ kind }) => kind !== 'other').flatMap(keysIn));
  const nullable = new Set(
    formulas
      .flatMap(partsOf)
      .filter((part) => part.kind === 'equal')
      .filter((part) => partsOf(part).some((one) => one.kind === 'value' && one.value === null))
      .flatMap(keysIn),
  );
  const isGiven = (key: string): boolean => (starting.get(key) ?? null) !== null || loaded.has(key);
  // A port with no model is an output if it is named like one, or if the tree sets its key and then tests it.
  const outputsOf = ({ ports = [], isPiloted }: KeyUser): string[] =>
    ports.flatMap(({ name, key, direction }) => {
      const isOutput = direction
        ? direction !== 'in'
        : OUTPUT_NAME.test(name) || (writersOf(key).length > 0 && readersOf(key).length > 0);
      return isPiloted && isOutput && (starting.get(key) ?? null) === null ? key : [];
    });
  const tasksWriting = byKey(outputsOf);

  const keys = new Set([...variables.keys(), ...watched, ...users.flatMap(outputsOf)]);
  return [...keys].flatMap((key): SuppliedKey[] => {
    const [own = [], readers, writers, tasks] = [
      variables.get(key),
      readersOf(key),
      writersOf(key),
      tasksWriting(key),
    ];
    const isNeeded = naming.has(key) || own.some((variable) => variable.isNeeded);
    const all = own.length > 0 ? wholeValues(own) : watched.has(key) ? [1, 2] : [key];
    const choices = compared.has(key) || watched.has(key) ? all : all.slice(0, 1);
    const values = nullable.has(key) && !isNeeded ? [...choices, null] : choices;
    const places = (of: readonly KeyUser[]): string[] => of.map(({ instance }) => instance.key);
    const isMissing = readers.length > 0 && !isGiven(key) && !isSetElsewhere(key);
    if (isMissing && writers.length + tasks.length === 0)
      return [{ key, kind: 'input', values, readers: places(readers), writers: [] }];
    const early =
      isMissing && isNeeded
        ? readers.filter(
            (reader) => !writers.some((writer) => !writer.naming?.length && precedes(writer, reader)),
          )
        : [];
    const first = naming.has(key) ? key : values[0]!;
    const start: SuppliedKey = { key, kind: 'start', values: [first], readers: places(early), writers: [] };
    const output: SuppliedKey = {
      key,
      kind: 'output',
      values,
      readers: places(readers),
      writers: places(tasks),
    };
    return [...(early.length > 0 ? [start] : []), ...(tasks.length > 0 ? [output] : [])];
  });
}
